package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "recursive-schema",
		Summary: "A strict tool's schema is recursive",
		Why: "Anthropic's strict mode cannot compile a schema that contains itself. Unroll it to a fixed depth, or " +
			"turn strict off.",
		Severity:    diagnostics.Warning,
		Checks:      []provider.Check{provider.RecursiveRef, provider.RootRef},
		OnlyIfKnown: true,
		Tool:        checkRecursion,
	})
}

func checkRecursion(p *diagnostics.Pass, t *tooldoc.Tool) {
	for i := range t.Refs {
		ref, check := &t.Refs[i], provider.RecursiveRef
		if !ref.Recursive {
			continue
		}
		if ref.To.IsRoot() && ref.From.Definition() == nil {
			check = provider.RootRef
		}
		if objection := t.Profile.On(check); objection.Exists() {
			p.Report(diagnostics.Finding{
				At:        diagnostics.Value(ref.Node),
				Problem:   "$ref is recursive" + objection.Scope(),
				Objection: objection,
				Remedy:    "Unroll it to a fixed depth, or turn strict off",
			})
		}
	}
}
