package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/rewrite"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "portable-type-array",
		Summary: "A type is a list",
		Why: "Gemini's parameters field refuses it; Anthropic takes it. An optional parameter often says the same as " +
			"a nullable one.",
		Severity: diagnostics.Warning,
		Group:    diagnostics.Portable,
		On:       keyword.SetOf(keyword.Type),
		Schema:   checkPortableTypeArray,
	})
}

func checkPortableTypeArray(p *diagnostics.Pass, s *tooldoc.Schema) {
	if s.HasPlainType {
		return
	}
	if declared := s.Get(keyword.Type); declared.Is(jsontree.Array) {
		remedy := "Use one type"
		if s.Types&keyword.Null != 0 {
			remedy += " and, unless null has a meaning, make the parameter optional in its place"
		}
		p.Report(diagnostics.Finding{
			At:      diagnostics.Value(declared),
			Problem: "a list of types is outside the portable subset",
			Effect:  geminiRefuses,
			Remedy:  remedy,
			Fixes:   func() []diagnostics.Fix { return rewrite.UseOneType(s) },
		})
	}
}
