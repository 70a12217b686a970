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

var boundPairs = [...][2]keyword.Keyword{
	{keyword.Minimum, keyword.Maximum}, {keyword.Minimum, keyword.ExclusiveMaximum}, {keyword.ExclusiveMinimum, keyword.Maximum}, {keyword.ExclusiveMinimum, keyword.ExclusiveMaximum},
	{keyword.MinLength, keyword.MaxLength}, {keyword.MinItems, keyword.MaxItems}, {keyword.MinProperties, keyword.MaxProperties}, {keyword.MinContains, keyword.MaxContains},
}

func checkBounds(p *diagnostics.Pass, s *tooldoc.Schema) {
	for _, pair := range boundPairs {
		if !s.Has(pair[0]) || !s.Has(pair[1]) {
			continue
		}
		lower, upper := s.Get(pair[0]), s.Get(pair[1])
		if !lower.Is(jsontree.Number) || !upper.Is(jsontree.Number) || admitsValue(s, pair, lower.Float(), upper.Float()) {
			continue
		}
		f := diagnostics.Finding{
			At:      diagnostics.Value(upper),
			Problem: fmt.Sprintf("nothing satisfies both %s %s and %s %s", pair[0], validate.Show(lower), pair[1], validate.Show(upper)),
			Effect:  "every value is invalid", Remedy: "Correct the bounds",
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

func admitsValue(s *tooldoc.Schema, pair [2]keyword.Keyword, lower, upper float64) bool {
	if pair[0] == keyword.ExclusiveMinimum {
		lower = math.Nextafter(lower, math.Inf(1))
	}
	if pair[1] == keyword.ExclusiveMaximum {
		upper = math.Nextafter(upper, math.Inf(-1))
	}
	if s.Types&keyword.Numeric == keyword.Integer {
		lower = math.Ceil(lower)
	}
	return lower <= upper
}
