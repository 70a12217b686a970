package rules

import (
	"fmt"
	"math"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsonschema/validate"
	"tooldef/internal/jsontree"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:     "impossible-bounds",
		Summary:  "No value lies between a schema's bounds",
		Why:      "Whatever the model passes is invalid. The bounds are mostly swapped.",
		Severity: diagnostics.Warning,
		On: keyword.SetOf(keyword.Minimum, keyword.ExclusiveMinimum, keyword.MinLength, keyword.MinItems,
			keyword.MinProperties, keyword.MinContains),
		Schema: checkBounds,
	})
}

// bounds is a keyword for a lower bound with one for an upper bound.
type bounds struct{ lower, upper keyword.Keyword }

var boundPairs = [...]bounds{
	{keyword.Minimum, keyword.Maximum},
	{keyword.Minimum, keyword.ExclusiveMaximum},
	{keyword.ExclusiveMinimum, keyword.Maximum},
	{keyword.ExclusiveMinimum, keyword.ExclusiveMaximum},
	{keyword.MinLength, keyword.MaxLength},
	{keyword.MinItems, keyword.MaxItems},
	{keyword.MinProperties, keyword.MaxProperties},
	{keyword.MinContains, keyword.MaxContains},
}

func checkBounds(p *diagnostics.Pass, s *tooldoc.Schema) {
	for _, pair := range boundPairs {
		if !s.Has(pair.lower) || !s.Has(pair.upper) {
			continue
		}
		lower, upper := s.Get(pair.lower), s.Get(pair.upper)
		if !lower.Is(jsontree.Number) || !upper.Is(jsontree.Number) || admitsValue(s, pair, lower.Float(), upper.Float()) {
			continue
		}
		f := diagnostics.Finding{
			At:      diagnostics.Value(upper),
			Problem: fmt.Sprintf("nothing satisfies both %s %s and %s %s", pair.lower, validate.Show(lower), pair.upper, validate.Show(upper)),
			Effect:  "every value is invalid",
			Remedy:  "Correct the bounds",
		}
		if admitsValue(s, pair, upper.Float(), lower.Float()) {
			f.Fixes = oneFix("Swap the bounds", diagnostics.Manual, func(plan *jsonedit.Plan) {
				plan.Replace(lower, jsonedit.Copy(upper))
				plan.Replace(upper, jsonedit.Copy(lower))
			})
		}
		p.Report(f)
		return
	}
}

func admitsValue(s *tooldoc.Schema, pair bounds, lower, upper float64) bool {
	if pair.lower == keyword.ExclusiveMinimum {
		lower = math.Nextafter(lower, math.Inf(1))
	}
	if pair.upper == keyword.ExclusiveMaximum {
		upper = math.Nextafter(upper, math.Inf(-1))
	}
	if s.Types&keyword.Numeric == keyword.Integer {
		lower = math.Ceil(lower)
	}
	return lower <= upper
}
