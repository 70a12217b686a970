package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/provider"
	"tooldef/internal/rewrite"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "inner-ref",
		Summary: "A $ref points into the middle of the schema, which a target does not support",
		Why: "OpenAI's strict mode follows only references to the root and to its definitions. Zod's converter points " +
			"at the first use of a shared schema.",
		Severity:    diagnostics.Warning,
		Checks:      []provider.Check{provider.InnerRef},
		OnlyIfKnown: true,
		Tool:        checkInnerRefs,
	})
}

func checkInnerRefs(p *diagnostics.Pass, t *tooldoc.Tool) {
	if len(t.Refs) == 0 {
		return
	}
	inliner, objection := rewrite.NewInliner(t), t.Profile.On(provider.InnerRef)
	for i := range t.Refs {
		ref := &t.Refs[i]
		if ref.To == nil || ref.To.IsRoot() || isTopLevelDefinition(ref.To) {
			continue
		}
		p.Report(diagnostics.Finding{
			At:        diagnostics.Value(ref.Node),
			Problem:   "$ref points at something other than a top-level definition" + objection.Scope(),
			Objection: objection,
			Remedy:    "Inline it, or move its target into $defs",
			Fixes:     func() []diagnostics.Fix { return inliner.Fixes(ref) },
		})
	}
}

func isTopLevelDefinition(s *tooldoc.Schema) bool { return s.IsDefinition() && s.Parent().IsRoot() }
