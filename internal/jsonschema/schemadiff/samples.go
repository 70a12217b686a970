package schemadiff

import (
	"iter"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsonschema/validate"
	"tooldef/internal/jsontree"
)

// A sample is a JSON text that is likely to be valid, or "" where none could be built. None is shown until the
// validator has confirmed it, so the guesses in this file need not be right.

// maxSampleSize bounds a sample's bytes, since shared definitions can make the smallest valid value grow exponentially.
const maxSampleSize = 4096

// validSample returns a value that the schema accepts, or "".
func (s *schema) validSample() string {
	const maxTries = 30
	if s.isSampled {
		return s.sample
	}
	s.isSampled = true // so a recursive use finds none
	tries := 0
	for sample := range s.samples() {
		if s.checkText(sample) == accepted {
			s.sample = sample
			break
		}
		tries++
		if tries == maxTries {
			break
		}
	}
	return s.sample
}

// samples yields first the most natural sample of each variant, and then their others.
func (s *schema) samples() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, v := range s.variants {
			if !yield(firstOf(v.samples())) {
				return
			}
		}
		for _, v := range s.variants {
			for sample := range v.samples() {
				if !yield(sample) {
					return
				}
			}
		}
	}
}

func firstOf(samples iter.Seq[string]) string {
	for sample := range samples {
		return sample
	}
	return ""
}

func (v *variant) samples() iter.Seq[string] {
	switch {
	case v.isListed:
		return rawValues(v.values)
	case v.typ == keyword.String:
		return slices.Values(v.stringSamples())
	case v.typ == keyword.Array:
		return v.arraySamples()
	case v.typ == keyword.Object:
		return v.objectSamples()
	}
	return slices.Values(v.numberSamples())
}

func rawValues(values []jsontree.Node) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, value := range values {
			if !yield(jsonedit.Compact(value)) {
				return
			}
		}
	}
}

// sampleAt returns the number, or else a value of that size.
func (v *variant) sampleAt(point *big.Rat) string {
	if v.typ&keyword.Numeric != 0 {
		return showNumber(point)
	}
	if !point.IsInt() || point.Sign() < 0 || point.Cmp(big.NewRat(maxSampleSize, 1)) > 0 {
		return ""
	}
	size := int(point.Num().Int64())
	switch v.typ {
	case keyword.String:
		return jsontree.Quote(strings.Repeat("a", size))
	case keyword.Array:
		return v.arrayWith(size, nil)
	default:
		return v.objectOfSize(size)
	}
}

// minSize returns the size that a string, an array or an object must have.
func (v *variant) minSize() int { return int(min(v.lower.written.Float(), maxSampleSize)) }

func showNumber(value *big.Rat) string {
	digits, _ := value.FloatPrec()
	return value.FloatString(digits)
}

func (v *variant) numberSamples() (samples []string) {
	points := []*big.Rat{big.NewRat(1, 1)}
	if lower := v.lower.value; lower != nil {
		points = append(points, lower, plus(lower, 1))
	}
	if upper := v.upper.value; upper != nil {
		points = append(points, upper, plus(upper, -1))
	}
	if v.lower.value != nil && v.upper.value != nil {
		points = append(points, midpoint(v.lower.value, v.upper.value))
	}
	for _, step := range v.nodes.all(keyword.MultipleOf) {
		points = append(points, validate.Exact(step))
	}
	for _, point := range points {
		samples = append(samples, showNumber(point))
	}
	return append(samples, "0", "-1", "7", "1000", "0.5")
}

func (v *variant) fractions() iter.Seq[string] {
	samples := []string{"0.5"}
	for _, whole := range v.numberSamples() {
		value, _ := new(big.Rat).SetString(whole)
		samples = append(samples, showNumber(plus(value, 0.5)), showNumber(plus(value, -0.5)))
	}
	return slices.Values(samples)
}

func (v *variant) arraySamples() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, length := range []int{0, 1, 2} {
			if !yield(v.arrayWith(length, nil)) {
				return
			}
		}
	}
}

// arrayWith builds an array of at least a length, with some elements given.
func (v *variant) arrayWith(length int, given map[int]string) string {
	elements := make([]string, max(length, v.minSize()))
	v.document.budget.spend(len(elements))
	for i := range elements {
		element, isGiven := given[i]
		if !isGiven {
			element = v.element(i).validSample()
		}
		if !isGiven && v.hasUniqueItems() {
			element = v.element(i).distinctSample(element, i)
		}
		elements[i] = element
	}
	return joinSample("[", elements, "]")
}

// distinctSample returns another sample for each index, where it can.
func (s *schema) distinctSample(first string, index int) string {
	values := s.listedValues()
	switch {
	case index == 0 || first == "":
		return first
	case index < len(values):
		return jsonedit.Compact(values[index])
	case strings.HasSuffix(first, `"`):
		return strings.TrimSuffix(first, `"`) + strconv.Itoa(index) + `"`
	}
	return strconv.Itoa(index + 1)
}

// objectSamples yields the object with just its required members, and then with each optional one.
func (v *variant) objectSamples() iter.Seq[string] {
	const maxOptional = 20
	return func(yield func(string) bool) {
		if !yield(v.objectOfSize(v.minSize())) {
			return
		}
		for _, name := range append(slices.Clone(v.names[:min(len(v.names), maxOptional)]), "other") {
			if !v.required[name] && !yield(v.objectWith(map[string]string{name: v.member(name).validSample()})) {
				return
			}
		}
	}
}

// objectOfSize builds an object with the required members, and as many others as it takes to reach a size.
func (v *variant) objectOfSize(size int) string {
	given := map[string]string{}
	for i := 0; len(v.required)+len(given) < size; i++ {
		name := "other" + strconv.Itoa(i)
		if i < len(v.names) {
			name = v.names[i]
		}
		if !v.required[name] {
			given[name] = v.member(name).validSample()
		}
	}
	return v.objectWith(given)
}

// objectWith builds an object with the required members and the given ones.
func (v *variant) objectWith(given map[string]string) string {
	const minMemberSize = len(`"a":1,`)
	if len(v.required) > maxSampleSize/minMemberSize {
		return ""
	}
	var members []string
	for _, name := range keysOfEither(v.required, given) {
		value, isGiven := given[name]
		if !isGiven {
			value = v.member(name).validSample()
		}
		if value == "" {
			return ""
		}
		members = append(members, jsontree.Quote(name)+":"+value)
	}
	return joinSample("{", members, "}")
}

func joinSample(opening string, parts []string, closing string) string {
	size := 0
	for _, part := range parts {
		size += len(part) + len(",")
		if part == "" || size > maxSampleSize {
			return ""
		}
	}
	return opening + strings.Join(parts, ",") + closing
}
