package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/rewrite"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "portable-ref",
		Summary: "A schema has $ref, $dynamicRef, $defs or definitions",
		Why: "Gemini's parameters field refuses them, and some clients drop $defs and leave the references dangling. " +
			"Anthropic takes them. A definition that is in use is part of the findings on its references.",
		Severity: diagnostics.Warning,
		Group:    diagnostics.Portable,
		Tool:     checkPortableRefs,
		On:       keyword.SetOf(keyword.Defs, keyword.Definitions, keyword.DynamicRef),
		Schema:   checkPortableDefinitions,
	})
}

func checkPortableRefs(p *diagnostics.Pass, t *tooldoc.Tool) {
	if len(t.Refs) == 0 {
		return
	}
	inliner := rewrite.NewInliner(t)
	for i := range t.Refs {
		ref, remedy := &t.Refs[i], "Inline what it points at"
		if ref.Recursive {
			remedy = "It is recursive, so flatten the structure"
		}
		p.Report(diagnostics.Finding{
			At:      diagnostics.Key(ref.Node),
			Problem: notPortable(keyword.Ref),
			Effect:  geminiRefuses,
			Remedy:  remedy,
			Fixes:   func() []diagnostics.Fix { return inliner.Fixes(ref) },
		})
	}
}

func checkPortableDefinitions(p *diagnostics.Pass, s *tooldoc.Schema) {
	if s.Has(keyword.DynamicRef) {
		reportForbidden(p, s, keyword.DynamicRef, geminiRefuses, "Write the schema in place")
	}
	for k, container := range s.Members(keyword.Containers) {
		reportDefinitions(p, s, container, diagnostics.Finding{Problem: notPortable(k), Effect: geminiRefuses})
	}
}
