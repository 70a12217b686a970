package schemadiff

import (
	"iter"
	"math/big"
	"slices"

	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsonschema/validate"
	"tooldef/internal/jsontree"
)

// bound is one end of a range. It has no value where the range has no such end.
type bound struct {
	value       *big.Rat
	isExclusive bool
	// written is the keyword that sets it.
	written jsontree.Node
}

// The two ends of a range, as the sign of a step out of it.
const (
	lowerEnd = -1
	upperEnd = +1
)

func (v *variant) readBounds() {
	switch v.typ {
	case keyword.String:
		v.lower, v.upper = v.tightest(lowerEnd, keyword.MinLength), v.tightest(upperEnd, keyword.MaxLength)
	case keyword.Array:
		v.lower, v.upper = v.tightest(lowerEnd, keyword.MinItems), v.tightest(upperEnd, keyword.MaxItems)
	case keyword.Object:
		v.lower, v.upper = v.tightest(lowerEnd, keyword.MinProperties), v.tightest(upperEnd, keyword.MaxProperties)
	default:
		v.lower = v.tightest(lowerEnd, keyword.Minimum, keyword.ExclusiveMinimum)
		v.upper = v.tightest(upperEnd, keyword.Maximum, keyword.ExclusiveMaximum)
	}
	isSize := v.typ&keyword.Numeric == 0
	if isSize && v.lower.value != nil && v.lower.value.Sign() == 0 {
		v.lower = bound{}
	}
}

func (v *variant) tightest(end int, keywords ...keyword.Keyword) (tightest bound) {
	for _, k := range keywords {
		for _, member := range v.nodes.all(k) {
			b := bound{value: validate.Exact(member), isExclusive: k == keyword.ExclusiveMinimum || k == keyword.ExclusiveMaximum, written: member}
			if compareTightness(b, tightest, end) > 0 {
				tightest = b
			}
		}
	}
	return tightest
}

// compareTightness is positive if a rules out more than b, and negative if it rules out less.
func compareTightness(a, b bound, end int) int {
	switch {
	case a.value == nil && b.value == nil:
		return 0
	case a.value == nil:
		return -1
	case b.value == nil:
		return 1
	case a.value.Cmp(b.value) != 0:
		return -end * a.value.Cmp(b.value)
	case a.isExclusive == b.isExclusive:
		return 0
	case a.isExclusive:
		return 1
	}
	return -1
}

// forIntegers returns the bound as the last whole number inside it.
func (b bound) forIntegers(end int) bound {
	if b.value == nil {
		return b
	}
	whole := new(big.Rat).SetInt(new(big.Int).Div(b.value.Num(), b.value.Denom())) // rounded down
	isExcluded := b.isExclusive && b.value.IsInt()
	isOutside := whole.Cmp(b.value) == end
	if isExcluded || isOutside {
		whole = plus(whole, -float64(end)) // one step inward
	}
	return bound{value: whole, written: b.written}
}

func plus(value *big.Rat, step float64) *big.Rat {
	return new(big.Rat).Add(value, new(big.Rat).SetFloat64(step))
}

func (c *comparison) compareBounds(at *location) {
	c.compareBound(at, at.pair.before.lower, at.pair.after.lower, lowerEnd)
	c.compareBound(at, at.pair.before.upper, at.pair.after.upper, upperEnd)
}

func (c *comparison) compareBound(at *location, before, after bound, end int) {
	if writer, _ := writerAndReader(c.role, at.pair.before, at.pair.after); writer.typ == keyword.Integer {
		before, after = before.forIntegers(end), after.forIntegers(end)
	}
	d := difference{message: describeKeywordChange(before.written, after.written)}
	switch order := compareTightness(after, before, end); {
	case order > 0:
		d.direction, d.candidates, d.needsNoExample = narrows, at.pair.before.samplesBeyond(after, before, end), at.pair.before.hasEverySize()
	case order < 0:
		d.direction, d.candidates, d.needsNoExample = widens, at.pair.after.samplesBeyond(before, after, end), at.pair.after.hasEverySize()
	default:
		return
	}
	c.classify(at, d)
}

// hasEverySize reports whether the variant has a value of each size within its bounds, even of those too large to show.
func (v *variant) hasEverySize() bool {
	isEmpty := v.upper.value != nil && v.lower.value != nil && v.lower.value.Cmp(v.upper.value) > 0
	if isEmpty || len(v.opaque()) > 0 {
		return false
	}
	if v.typ == keyword.Array {
		return v.tupleLength() == 0 && !v.hasUniqueItems() && v.element(0).validSample() != ""
	}
	return v.typ == keyword.String
}

// samplesBeyond yields values just outside a tight bound, and one that may still be inside the variant's own, looser bound.
func (v *variant) samplesBeyond(tight, loose bound, end int) iter.Seq[string] {
	points := []*big.Rat{plus(tight.value, float64(end)), plus(tight.value, float64(end)/2)}
	if tight.isExclusive {
		points = slices.Insert(points, 0, tight.value)
	}
	if loose.value != nil {
		points = append(points, loose.value, midpoint(tight.value, loose.value))
	}
	return func(yield func(string) bool) {
		for _, point := range points {
			if !yield(v.sampleAt(point)) {
				return
			}
		}
	}
}

func midpoint(a, b *big.Rat) *big.Rat {
	sum := new(big.Rat).Add(a, b)
	return sum.Quo(sum, big.NewRat(2, 1))
}
