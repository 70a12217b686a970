package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "portable-nullable",
		Summary: "A schema has nullable",
		Why: "It is OpenAPI's keyword. JSON Schema gives it no meaning, and Anthropic's strict mode refuses it from " +
			"the 5.6 models on.",
		Severity: diagnostics.Warning,
		Group:    diagnostics.Portable,
		On:       keyword.SetOf(keyword.Nullable),
		Schema: func(p *diagnostics.Pass, s *tooldoc.Schema) {
			reportForbidden(p, s, keyword.Nullable, "a JSON Schema validator ignores it", "Remove it, and make the parameter optional")
		},
	})
}
