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
		dividend, divisor := Exact(value), Exact(constraint)
		if dividend == nil || divisor == nil {
			return unsure
		}
		return v.require(dividend.Quo(dividend, divisor).IsInt(), constraint, value)
	}
	if number == bound && !jsontree.Equal(value, constraint) {
		return unsure // they differ beyond what a float holds
	}
	switch k {
	case keyword.Minimum:
		return v.require(number >= bound, constraint, value)
	case keyword.Maximum:
		return v.require(number <= bound, constraint, value)
	case keyword.ExclusiveMinimum:
		return v.require(number > bound, constraint, value)
	default:
		return v.require(number < bound, constraint, value)
	}
}

// Exact reads a number without rounding. It is nil for one such as 1e999999999, with which arithmetic would never end.
func Exact(number jsontree.Node) *big.Rat {
	const maxDigits = 64
	overflows := math.IsInf(number.Float(), 0)
	mayUnderflow := number.Float() == 0 && len(number.Raw()) > len("-0.00")
	if overflows || mayUnderflow || len(number.Raw()) > maxDigits {
		return nil
	}
	value, _ := new(big.Rat).SetString(number.Raw())
	return value
}

func (v *Validator) checkString(k keyword.Keyword, constraint, value jsontree.Node) outcome {
	switch k {
	case keyword.MinLength:
		return v.require(float64(utf8.RuneCountInString(value.Str())) >= constraint.Float(), constraint, value)
	case keyword.MaxLength:
		return v.require(float64(utf8.RuneCountInString(value.Str())) <= constraint.Float(), constraint, value)
	case keyword.Pattern:
		matches, known := v.matcher.Match(constraint.Str(), value.Str())
		if !known {
			return unsure
		}
		return v.require(matches, constraint, value)
	default:
		return valid
	}
}
