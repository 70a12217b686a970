package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "root-combinator",
		Summary: "The root of a schema has anyOf, oneOf or allOf",
		Why: "Anthropic and OpenAI refuse these at the top level, even beside type and properties; OpenAI also refuses " +
			"enum and not there. Inside a parameter they are fine.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.RootKeyword},
		Tool:     checkRootCombinator,
	})
}

func checkRootCombinator(p *diagnostics.Pass, t *tooldoc.Tool) {
	root := t.Root()
	if root == nil {
		return
	}
	for k, member := range root.Members(keyword.Combinators | keyword.SetOf(keyword.Enum, keyword.Not)) {
		if objection := t.Profile.Listing(provider.RootKeyword, k.String()); objection.Exists() {
			p.Report(diagnostics.Finding{
				At:        diagnostics.Key(member),
				Problem:   "the root schema has " + k.String(),
				Objection: objection,
				Remedy:    "List the parameters in one object, and explain the alternatives in the description",
				Fixes:     removeKeywordFix(root, member),
			})
		}
	}
}
