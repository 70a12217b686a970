package rules

import (
	"math"

	"tooldef/diagnostics"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "huge-bound",
		Summary: "A bound is too large for a 64-bit integer",
		Why: "Generators write the limits of a language's own integer type. Once JavaScript has rounded them they no " +
			"longer fit in 64 bits. Such a bound tells the model nothing.",
		Severity:    diagnostics.Warning,
		Checks:      []provider.Check{provider.HugeBound},
		OnlyIfKnown: true,
		On:          numericBounds,
		Schema:      checkHugeBounds,
	})
}

var numericBounds = keyword.SetOf(keyword.Minimum, keyword.Maximum, keyword.ExclusiveMinimum, keyword.ExclusiveMaximum)

func checkHugeBounds(p *diagnostics.Pass, s *tooldoc.Schema) {
	for k, bound := range s.Members(numericBounds) {
		// As a float the largest int64 is 2^63 too, and a client in JavaScript sends it so.
		isHuge := bound.Is(jsontree.Number) && math.Abs(bound.Float()) >= 1<<63
		if !isHuge || s.Types&keyword.Numeric != keyword.Integer {
			continue
		}
		if objection := s.Tool.Profile.On(provider.HugeBound); objection.Exists() {
			p.Report(diagnostics.Finding{
				At: diagnostics.Value(bound), Problem: k.String() + " is at or past the limit of 64-bit integers", Objection: objection,
				Remedy: "Remove it", Fixes: removal("Remove "+k.String(), diagnostics.Unsafe, bound),
			})
		}
	}
}
