package rules

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/provider"
	"tooldef/internal/rewrite"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "invalid-parameter-name",
		Summary: "A top-level parameter has a name that a provider refuses",
		Why: "Anthropic takes up to 64 letters, digits, _, . and - at the top level, and anything deeper down. Names " +
			"such as filter[status] and $top mostly come from REST APIs.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.PropertyKey},
		Tool:     checkParameterNames,
	})
}

func checkParameterNames(p *diagnostics.Pass, t *tooldoc.Tool) {
	root := t.Root()
	if root == nil {
		return
	}
	for property := range root.Children(keyword.Properties) {
		name := property.Node.Key()
		if isPlainName(name) {
			continue
		}
		objection := t.Profile.OnPropertyKey(name)
		if !objection.Exists() {
			continue
		}
		p.Report(diagnostics.Finding{
			At:        diagnostics.Key(property.Node),
			Problem:   parameterNameProblem(t.Profile, name),
			Objection: objection,
			Remedy:    "Rename it: up to 64 letters, digits and _ suit every provider",
			Fixes:     renameParameterFix(property),
		})
	}
}

func parameterNameProblem(profile *provider.Profile, name string) string {
	problem := fmt.Sprintf("the name has %d characters, not 1 to %d", utf8.RuneCountInString(name), profile.Fact(provider.PropertyKey).Limit)
	for _, fact := range profile.Each(provider.PropertyKey) {
		if r, at := fact.FirstRefused(name); at >= 0 {
			problem = "the name holds " + describeRune(r)
		}
	}
	return problem
}

func renameParameterFix(property *tooldoc.Schema) fixes {
	return func() []diagnostics.Fix {
		valid := rewrite.ValidName(strings.ReplaceAll(property.Node.Key(), "-", "_"), 0, property.Node.Parent().Has)
		if valid == "" {
			return nil
		}
		return []diagnostics.Fix{{
			Title:  "Rename the parameter to " + wording.Quote(valid),
			Safety: diagnostics.IfRefused,
			Change: func(plan *jsonedit.Plan) { rewrite.RenameMember(plan, property, valid) },
		}}
	}
}
