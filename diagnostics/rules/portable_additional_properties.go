package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/keyword"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "portable-additional-properties",
		Summary: "A plain tool has additionalProperties",
		Why: "Gemini's parameters field refuses it; Anthropic takes it. In a strict tool, false is required and is " +
			"never flagged. Removing false lets a validator accept extra keys, so that fix is unsafe.",
		Severity: diagnostics.Warning,
		Group:    diagnostics.Portable,
		On:       keyword.SetOf(keyword.AdditionalProperties),
		Schema: func(p *diagnostics.Pass, s *tooldoc.Schema) {
			reportForbidden(p, s, keyword.AdditionalProperties, geminiRefuses, "Remove it")
		},
	})
}
