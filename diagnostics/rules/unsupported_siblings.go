package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/provider"
	"tooldef/internal/rewrite"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "unsupported-siblings",
		Summary: "anyOf, allOf or $ref is combined in a way that a target does not support",
		Why: "Anthropic's strict mode wants only annotations beside anyOf, and plain branches in allOf. Vertex wants " +
			"anyOf alone, and OpenAI's strict mode has refused keywords beside $ref.",
		Severity:    diagnostics.Warning,
		Checks:      []provider.Check{provider.Siblings, provider.AllOfMembers},
		OnlyIfKnown: true,
		Tool:        checkSiblings,
	})
}

func checkSiblings(p *diagnostics.Pass, t *tooldoc.Tool) {
	inliner := rewrite.NewInliner(t)
	for i := range t.Schemas {
		if s := &t.Schemas[i]; !s.IsRoot() && s.HasAny(keyword.SetOf(keyword.AnyOf, keyword.AllOf, keyword.Ref)) {
			checkAnyOfSiblings(p, s)
			checkRefSiblings(p, s, inliner)
			checkAllOfBranches(p, s)
		}
	}
}

func checkAnyOfSiblings(p *diagnostics.Pass, s *tooldoc.Schema) {
	allowed := keyword.Annotations | keyword.Containers | keyword.SetOf(keyword.AnyOf, keyword.Nullable)
	siblings := s.Keywords & keyword.Known &^ allowed
	if !s.Has(keyword.AnyOf) || siblings == 0 {
		return
	}
	if objection := s.Tool.Profile.Listing(provider.Siblings, "anyOf"); objection.Exists() {
		p.Report(diagnostics.Finding{
			At:        diagnostics.Key(s.Get(keyword.AnyOf)),
			Problem:   "anyOf stands beside " + wording.List(siblings.Names(), "and") + objection.Scope(),
			Objection: objection,
			Remedy:    "Move those into the branches",
			Fixes:     func() []diagnostics.Fix { return rewrite.IsolateUnion(s) },
		})
	}
}

func checkRefSiblings(p *diagnostics.Pass, s *tooldoc.Schema, inliner *rewrite.Inliner) {
	ref := s.Ref()
	if ref == nil || s.Node.Len() == 1 {
		return
	}
	if objection := s.Tool.Profile.Listing(provider.Siblings, "$ref"); objection.Exists() {
		p.Report(diagnostics.Finding{
			At:        diagnostics.Within(s.Node, ref.Node.KeySpan()),
			Cause:     ref.Node,
			Problem:   "$ref has other keywords beside it" + objection.Scope(),
			Objection: objection,
			Remedy:    "Inline the reference",
			Fixes:     func() []diagnostics.Fix { return inliner.One(ref) },
		})
	}
}

func checkAllOfBranches(p *diagnostics.Pass, s *tooldoc.Schema) {
	allOf, objection := s.Get(keyword.AllOf), s.Tool.Profile.On(provider.AllOfMembers)
	if !objection.Exists() || allOf.Len() < 2 {
		return
	}
	if problem := allOfProblem(s); problem != "" {
		reportIfObjected(p, s, diagnostics.Key(allOf), objection, problem, "Merge the branches")
	}
}

func allOfProblem(s *tooldoc.Schema) string {
	shared := keyword.AnyType
	for branch := range s.Children(keyword.AllOf) {
		if nested := branch.Keywords & keyword.SetOf(keyword.Ref, keyword.AnyOf, keyword.AllOf); nested != 0 {
			return "one of several allOf branches holds " + nested.Names()[0]
		}
		if branch.Types != 0 {
			shared &= branch.Types.Widened()
		}
	}
	if shared == 0 {
		return "the branches of allOf have conflicting types"
	}
	return ""
}
