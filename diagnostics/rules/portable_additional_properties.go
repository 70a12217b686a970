package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonschema/keyword"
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
		Schema:   checkPortableAdditionalProperties,
	})
}

func checkPortableAdditionalProperties(p *diagnostics.Pass, s *tooldoc.Schema) {
	// With strict misplaced inside the schema, false is meant for strict mode.
	hasMisplacedStrict := s.Tool.Uses.Has(keyword.Unknown) && s.Tool.Root().Node.Get("strict").IsTrue()
	if !hasMisplacedStrict {
		reportForbidden(p, s, keyword.AdditionalProperties, geminiRefuses, "Remove it")
	}
}
