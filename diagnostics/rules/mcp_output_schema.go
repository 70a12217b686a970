package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "mcp-output-schema",
		Summary: "An outputSchema does not describe an object, or declares an old draft",
		Why: "Revision 2026-07-28 of MCP allows any type, but clients on 2025-11-25 refuse the whole list. Claude's clients check " +
			"results against 2020-12 alone, and fail each call of a tool that declares another draft.",
		Severity:    diagnostics.Warning,
		Checks:      []provider.Check{provider.OutputRoot, provider.OutputDialect},
		OnlyIfKnown: true,
		Tool:        checkOutputRoot,
	})
}

func checkOutputRoot(p *diagnostics.Pass, t *tooldoc.Tool) {
	if t.Output == nil || t.Output.Root() == nil {
		return
	}
	checkOutputDialect(p, t)
	root, objection := t.Output.Root(), p.Doc.Owner.On(provider.OutputRoot)
	if root.Types != keyword.Object && objection.Exists() {
		p.Report(diagnostics.Finding{
			At:        diagnostics.Lacking(root.Node),
			Problem:   `the root type of outputSchema is not "object", as revision 2025-11-25 demands`,
			Objection: objection,
			Remedy:    "Wrap the result in an object",
		})
	}
}

func checkOutputDialect(p *diagnostics.Pass, t *tooldoc.Tool) {
	root, objection := t.Output.Root(), t.Profile.On(provider.OutputDialect)
	if t.Output.Draft() == keyword.Draft2020 || !objection.Exists() {
		return
	}
	declared := root.Get(keyword.Dialect)
	p.Report(diagnostics.Finding{
		At:        diagnostics.Key(declared),
		Problem:   "outputSchema declares a draft other than 2020-12",
		Objection: objection,
		Remedy:    "Remove $schema, and write the schema as 2020-12",
		Fixes:     removeKeywordFix(root, declared),
	})
}
