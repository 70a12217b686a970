package rules

import (
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsonschema/pattern"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:        "unsupported-pattern",
		Summary:     "A pattern uses a feature that a target lacks",
		Why:         "Strict modes compile a pattern to a grammar, which has no lookaround and no backreferences. llama.cpp also wants it anchored at both ends.",
		Severity:    diagnostics.Warning,
		Checks:      []provider.Check{provider.PatternFeature},
		OnlyIfKnown: true,
		On:          keyword.SetOf(keyword.Pattern),
		Schema:      checkPatternFeatures,
	})
}

func checkPatternFeatures(p *diagnostics.Pass, s *tooldoc.Schema) {
	member := s.Get(keyword.Pattern)
	f := diagnostics.Finding{
		At:     diagnostics.Value(member),
		Remedy: "Rewrite it, or state it in the description",
		Fixes:  removeKeywordFix(s, member),
	}
	for _, feature := range pattern.Features(member.Str()) {
		objection := s.Tool.Profile.Listing(provider.PatternFeature, string(feature))
		if objection.Worst() > f.Objection.Worst() {
			f.Problem = describeFeature(feature) + objection.Scope()
		}
		f.Objection = f.Objection.With(objection)
	}
	if f.Objection.Exists() {
		p.Report(f)
	}
}

func describeFeature(feature pattern.Feature) string {
	if feature == pattern.MissingAnchor {
		return "the pattern does not start with ^ and end with $"
	}
	if feature == pattern.ClassEscape {
		return `the pattern uses \d, \s or \w`
	}
	return "the pattern uses a " + strings.ReplaceAll(string(feature), "-", " ")
}
