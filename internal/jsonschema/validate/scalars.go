package validate

import (
	"math"
	"math/big"
	"unicode/utf8"

	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
)

func (v *Validator) checkNumber(k keyword.Keyword, constraint, value jsontree.Node) outcome {
	number, bound := value.Float(), constraint.Float()
	if k == keyword.MultipleOf {
		dividend, divisor := exact(value), exact(constraint)
		if dividend == nil || divisor == nil {
			return unsure
		}
		return v.demand(dividend.Quo(dividend, divisor).IsInt(), constraint, value)
	}
	if number == bound && !jsontree.Equal(value, constraint) {
		return unsure // they differ beyond what a float holds
	}
	holds := k == keyword.Minimum && number >= bound || k == keyword.Maximum && number <= bound ||
		k == keyword.ExclusiveMinimum && number > bound || k == keyword.ExclusiveMaximum && number < bound
	return v.demand(holds, constraint, value)
}

// exact reads a number without rounding, unless its size would make that costly.
func exact(number jsontree.Node) *big.Rat {
	const maxDigits = 64
	if size := math.Abs(number.Float()); math.IsInf(size, 0) || size == 0 && len(number.Raw()) > len("-0.0") ||
		len(number.Raw()) > maxDigits {
		return nil
	}
	value, _ := new(big.Rat).SetString(number.Raw())
	return value
}

func (v *Validator) checkString(k keyword.Keyword, constraint, value jsontree.Node) outcome {
	switch k {
	case keyword.MinLength:
		return v.demand(float64(utf8.RuneCountInString(value.Str())) >= constraint.Float(), constraint, value)
	case keyword.MaxLength:
		return v.demand(float64(utf8.RuneCountInString(value.Str())) <= constraint.Float(), constraint, value)
	case keyword.Pattern:
		matches, known := v.matcher.Match(constraint.Str(), value.Str())
		if !known {
			return unsure
		}
		return v.demand(matches, constraint, value)
	default:
		return valid
	}
}
