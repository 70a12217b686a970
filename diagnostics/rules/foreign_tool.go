package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "foreign-tool",
		Summary: "A tool is written for another provider than the rest",
		Why: "Each provider reads only its own shape, and one stray tool fails the whole request. If the file's shape " +
			"was guessed wrongly, set shape.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.ForeignTool},
		Tool:     checkForeignTool,
	})
}

func checkForeignTool(p *diagnostics.Pass, t *tooldoc.Tool) {
	if !t.IsForeign() {
		return
	}
	file := p.Doc.Shape.Title()
	p.Report(diagnostics.Finding{
		At: diagnostics.LackingIn(t), Problem: "it is written for " + t.Shape.Title() + ", but the file is for " + file,
		Objection: p.Doc.Owner.On(provider.ForeignTool), Effect: "no one provider reads the whole list", Remedy: "Write it in the shape for " + file,
	})
}
