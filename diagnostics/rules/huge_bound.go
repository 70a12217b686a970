package rules

import (
	"fmt"
	"math"

	"tooldef/diagnostics"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/rewrite"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "huge-bound",
		Summary: "A bound is too large for a target",
		Why: "Generators write the limits of a language's own integer type. Once JavaScript has rounded them they no " +
			"longer fit in 64 bits. llama.cpp writes a length out in its grammar, which has a limit of its own.",
		Severity:    diagnostics.Warning,
		Checks:      []provider.Check{provider.HugeBound, provider.Repetitions},
		OnlyIfKnown: true,
		On:          numericBounds | lengthBounds,
		Schema:      checkHugeBounds,
	})
}

var (
	lengthBounds  = keyword.SetOf(keyword.MaxLength, keyword.MaxItems)
	numericBounds = keyword.SetOf(keyword.Minimum, keyword.Maximum, keyword.ExclusiveMinimum, keyword.ExclusiveMaximum)
)

func checkHugeBounds(p *diagnostics.Pass, s *tooldoc.Schema) {
	checkIntegerBounds(p, s)
	for k, bound := range s.Members(lengthBounds) {
		fact, objection := s.Tool.Profile.Deciding(provider.Repetitions, func(fact *provider.Fact) bool {
			return fact.Lists(k.String()) && bound.Is(jsontree.Number) && bound.Float() > float64(fact.Limit)
		})
		if objection.Exists() {
			p.Report(diagnostics.Finding{
				At:        diagnostics.Value(bound),
				Problem:   fmt.Sprintf("%s is over %d", k, fact.Limit),
				Objection: objection,
				Remedy:    "State it in the description",
				Fixes:     removeKeywordFix(s, bound),
			})
		}
	}
}

func checkIntegerBounds(p *diagnostics.Pass, s *tooldoc.Schema) {
	for k, bound := range s.Members(numericBounds) {
		// As a float the largest int64 is 2^63 too, and a client in JavaScript sends it so.
		isHuge := bound.Is(jsontree.Number) && math.Abs(bound.Float()) >= 1<<63
		if !isHuge || s.Types&keyword.Numeric != keyword.Integer {
			continue
		}
		if objection := s.Tool.Profile.On(provider.HugeBound); objection.Exists() {
			p.Report(diagnostics.Finding{
				At:        diagnostics.Value(bound),
				Problem:   k.String() + " is at or past the limit of 64-bit integers",
				Objection: objection,
				Remedy:    "Remove it",
				Fixes:     func() []diagnostics.Fix { return []diagnostics.Fix{rewrite.Remove(s, bound, false)} },
			})
		}
	}
}
