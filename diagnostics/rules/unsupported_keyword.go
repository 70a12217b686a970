package rules

import (
	"math"
	"strconv"

	"tooldef/diagnostics"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/rewrite"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "unsupported-keyword",
		Summary: "A target does not support a keyword",
		Why: "Strict modes and Gemini's parameters field each take a subset of JSON Schema. The fix keeps the " +
			"constraint in the description, where the model still reads it. Where another target demands the keyword, " +
			"there is no bulk fix.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.Keywords, provider.OtherKeywords, provider.MinItems, provider.NestedID},
		Outputs:  true,
		Tool:     checkSupportedKeywords,
	})
}

func checkSupportedKeywords(p *diagnostics.Pass, t *tooldoc.Tool) {
	contested := t.Profile.Contested
	if t.Uses&contested == 0 && !t.Strict {
		return
	}
	inliner := rewrite.NewInliner(t)
	for i := range t.Schemas {
		s := &t.Schemas[i]
		if s.Via == keyword.PropertyNames && contested.Has(s.Via) {
			continue
		}
		for k, member := range s.Members(contested) {
			reportUnsupported(p, s, k, member, inliner)
		}
		if s.Has(keyword.ID) && !s.IsRoot() && !contested.Has(keyword.ID) {
			reportIfObjected(p, s, diagnostics.Key(s.Get(keyword.ID)), t.Profile.On(provider.NestedID), "$id below the root is not supported", "Remove it")
		}
		if count := s.Get(keyword.MinItems); count.Is(jsontree.Number) {
			objection, limit := t.Profile.Over(provider.MinItems, int(min(count.Float(), math.MaxInt32)))
			reportIfObjected(p, s, diagnostics.Value(count), objection, "minItems is over "+strconv.Itoa(limit), "State it in the description")
		}
	}
}

// reportIfObjected reports a member of a schema if some target objects to it, and offers to do without it.
func reportIfObjected(p *diagnostics.Pass, s *tooldoc.Schema, at diagnostics.Anchor, objection provider.Objection, problem, remedy string) {
	if objection.Exists() {
		p.Report(diagnostics.Finding{
			At:        at,
			Problem:   problem + objection.Scope(),
			Objection: objection,
			Remedy:    remedy,
			Fixes:     removeKeywordFix(s, at.Node),
		})
	}
}

func reportUnsupported(p *diagnostics.Pass, s *tooldoc.Schema, k keyword.Keyword, member jsontree.Node, inliner *rewrite.Inliner) {
	profile := s.Tool.Profile
	objection := profile.OnKeyword(k.String())
	f := diagnostics.Finding{
		At:        diagnostics.Key(member),
		Problem:   k.String() + " is not supported" + objection.Scope(),
		Objection: objection,
		Remedy:    "Remove it, and state the constraint in the description",
		Fixes:     removeKeywordFix(s, member),
	}
	isRefusedAtRoot := s.IsRoot() && profile.Listing(provider.RootKeyword, k.String()).Exists()
	isPartOfIf := s.Has(keyword.If) && keyword.SetOf(keyword.Then, keyword.Else).Has(k)
	switch {
	case isRefusedAtRoot, isPartOfIf:
		return
	case keyword.Containers.Has(k):
		reportDefinitions(p, s, member, f)
		return
	case k == keyword.Ref && s.Ref() != nil:
		f.Remedy, f.Fixes = "Inline what it points at", func() []diagnostics.Fix { return inliner.Fixes(s.Ref()) }
	case k == keyword.AdditionalProperties && profile.Knows(provider.OpenObject):
		f.Problem, f.Remedy, f.Fixes = conflictProblem, conflictRemedy, manualOnly(f.Fixes)
	case k == keyword.OneOf && !s.Has(keyword.AnyOf) && !profile.Contested.Has(keyword.AnyOf):
		f.Remedy = "Use anyOf"
		f.Fixes = joinFixes(func() []diagnostics.Fix { return []diagnostics.Fix{rewrite.OneOfToAnyOf(s)} }, f.Fixes)
	case k == keyword.Nullable && member.IsTrue():
		f.Remedy = "Allow null in the type, or remove it"
		f.Fixes = joinFixes(func() []diagnostics.Fix { return []diagnostics.Fix{rewrite.NullableToType(s)} }, f.Fixes)
	case k == keyword.Const:
		f.Remedy = "Use an enum of one string"
	case k == keyword.Dialect, k == keyword.AdditionalProperties, k == keyword.Nullable, k == keyword.ID:
		f.Remedy = "Remove it"
	case keyword.Combinators.Has(k):
		f.Remedy = "Write one plain schema"
	}
	p.Report(f)
}

const (
	conflictProblem = "the targets conflict: strict mode needs additionalProperties, and Gemini's parameters field has no such key"
	conflictRemedy  = "Turn strict off, or keep a separate file for Gemini"
)
