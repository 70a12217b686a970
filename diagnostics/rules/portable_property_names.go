package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:     "portable-property-names",
		Summary:  "A schema has propertyNames",
		Why:      "Gemini's parameters field and the strict modes of Anthropic and OpenAI refuse it.",
		Severity: diagnostics.Warning,
		Group:    diagnostics.Portable,
		On:       keyword.SetOf(keyword.PropertyNames),
		Schema: func(p *diagnostics.Pass, s *tooldoc.Schema) {
			reportForbidden(p, s, keyword.PropertyNames, geminiRefuses, "State the constraint in the description")
		},
	})
}
