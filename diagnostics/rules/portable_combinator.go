package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/rewrite"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "portable-combinator",
		Summary: "A schema has anyOf, oneOf or allOf",
		Why: "Anthropic takes all three below the root. OpenAI's strict mode refuses oneOf and allOf, and Vertex " +
			"refuses anyOf beside any other keyword.",
		Severity: diagnostics.Warning,
		Group:    diagnostics.Portable,
		On:       keyword.Combinators,
		Schema:   checkPortableCombinator,
	})
}

func checkPortableCombinator(p *diagnostics.Pass, s *tooldoc.Schema) {
	for k := range (s.Keywords & keyword.Combinators).All() {
		effect, remedy := "OpenAI's strict mode would refuse it", "If one plain schema can take the same values, write that"
		if k == keyword.AnyOf {
			effect = outsideSubset
		}
		if rewrite.AllowsNull(s) && !s.Has(keyword.Nullable) {
			remedy = "Unless null has a meaning, drop its branch and make the parameter optional"
		}
		reportForbidden(p, s, k, effect, remedy)
	}
}
