package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:        "mcp-output-schema",
		Summary:     "An outputSchema does not describe an object",
		Why:         "Revision 2026-07-28 of MCP allows any type, but clients on 2025-11-25 refuse the whole list.",
		Severity:    diagnostics.Warning,
		Checks:      []provider.Check{provider.OutputRoot},
		OnlyIfKnown: true,
		Tool:        checkOutputRoot,
	})
}

func checkOutputRoot(p *diagnostics.Pass, t *tooldoc.Tool) {
	if t.Output == nil || t.Output.Root() == nil {
		return
	}
	root, objection := t.Output.Root(), p.Doc.Owner.On(provider.OutputRoot)
	if root.Types != keyword.Object && objection.Exists() {
		p.Report(diagnostics.Finding{
			At: diagnostics.Lacking(root.Node), Problem: `the root type of outputSchema is not "object", as revision 2025-11-25 demands`,
			Objection: objection, Remedy: "Wrap the result in an object",
		})
	}
}
