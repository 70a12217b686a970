package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "recursive-schema",
		Summary: "A schema is recursive in a way that a target does not support",
		Why: "Anthropic's strict mode cannot compile a schema that contains itself. Unroll it to a fixed depth, or " +
			"turn strict off. Gemini needs an optional parameter or an array somewhere in each cycle.",
		Severity:    diagnostics.Warning,
		Checks:      []provider.Check{provider.RecursiveRef, provider.RootRef, provider.RequiredLoop},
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
		checkRequiredLoop(p, ref)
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

// checkRequiredLoop finds a schema that refers to itself with no step on the way that a value can leave out.
func checkRequiredLoop(p *diagnostics.Pass, ref *tooldoc.Ref) {
	objection := ref.From.Tool.Profile.On(provider.RequiredLoop)
	if !objection.Exists() || !ref.Target.Contains(ref.Node) {
		return
	}
	for step := ref.From; step != ref.To; step = step.Parent() {
		isOptional := step.IsProperty() && !step.RequiredBy().Exists()
		if isOptional || step.Via == keyword.Items || step.IsDefinition() || hasNullBranch(step) {
			return
		}
	}
	p.Report(diagnostics.Finding{
		At:        diagnostics.Value(ref.Node),
		Problem:   "$ref is recursive with no optional step",
		Objection: objection,
		Remedy:    "Make a parameter in the cycle optional, or unroll it",
	})
}

func hasNullBranch(s *tooldoc.Schema) bool {
	return s.IsProperty() && anyPeer(s, func(peer *tooldoc.Schema) bool { return peer.Types&keyword.Null != 0 })
}
