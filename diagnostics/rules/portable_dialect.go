package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "portable-dialect",
		Summary: "A schema has $schema",
		Why: "Gemini's parameters field refuses it, and it costs tokens. Anthropic takes it, and reads every schema as " +
			"draft 2020-12 regardless.",
		Severity: diagnostics.Warning,
		Group:    diagnostics.Portable,
		On:       keyword.SetOf(keyword.Dialect),
		Schema: func(p *diagnostics.Pass, s *tooldoc.Schema) {
			reportForbidden(p, s, keyword.Dialect, geminiRefuses, "Remove it")
		},
	})
}
