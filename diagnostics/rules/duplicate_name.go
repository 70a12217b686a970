package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/rewrite"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "duplicate-name",
		Summary: "Two tools have the same name",
		Why: "A call names its tool, so the name must be unique. This mostly happens when lists from several sources " +
			"are merged.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.DuplicateName, provider.BuiltinNameClash},
		Tool:     checkDuplicateName,
	})
}

func checkDuplicateName(p *diagnostics.Pass, t *tooldoc.Tool) {
	first := t.Namesake
	if first == nil || !t.NameNode.Exists() || t.BuiltinType == "namespace" || first.BuiltinType == "namespace" {
		return
	}
	f := diagnostics.Finding{
		At:        diagnostics.Value(t.NameNode),
		Problem:   "the tool at " + wording.Printable(first.Place()) + " has the same name",
		Objection: t.Profile.On(provider.DuplicateName),
		Effect:    "a call could mean either",
		Remedy:    "Rename or remove one of them",
		Related:   &diagnostics.Related{Span: diagnostics.LackingIn(first).Span, Message: "The first tool with this name"},
	}
	if t.Kind != first.Kind {
		f.Objection = t.Profile.On(provider.BuiltinNameClash)
	}
	f.Fixes = func() []diagnostics.Fix {
		if jsontree.Equal(t.Entry, first.Entry) {
			return removeFix("Remove this exact copy", diagnostics.Unsafe, t.Entry)()
		}
		if t.Kind == tooldoc.Function {
			return rewrite.RenameToValid(t, t.Name)
		}
		return nil
	}
	p.Report(f)
}
