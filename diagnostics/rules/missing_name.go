package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/provider"
	"tooldef/internal/rewrite"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

func init() {
	register(&diagnostics.Rule{
		Name:     "missing-name",
		Summary:  "A tool has no name",
		Why:      "The model calls a tool by its name. In a map keyed by name, the key serves.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.MissingName},
		Tool:     checkMissingName,
	})
}

func checkMissingName(p *diagnostics.Pass, t *tooldoc.Tool) {
	if t.Kind != tooldoc.Function || t.NameNode.Exists() || t.Name != "" {
		return
	}
	f := diagnostics.Finding{
		At:        diagnostics.LackingIn(t),
		Problem:   "it has no name",
		Objection: t.Profile.On(provider.MissingName),
		Effect:    "the model cannot call it",
		Remedy:    `Add a "name"`,
	}
	if typo := tooldoc.StandIn(t.Node, "name"); typo.Exists() {
		f.At = diagnostics.Key(typo)
		f.Problem = "it has " + wording.Quote(typo.Key()) + " but no name"
		f.Remedy = didYouMean("name")
		f.Fixes = renameKeyFix(typo, "name")
	} else {
		f.Fixes = func() []diagnostics.Fix {
			name := rewrite.ValidName("my_tool", 0, func(name string) bool { return p.Doc.ToolNamed(name) != nil })
			return []diagnostics.Fix{{Title: "Add a name", Safety: diagnostics.Manual, Cursor: name, Change: func(plan *jsonedit.Plan) {
				plan.Prepend(t.Node, jsonedit.String(name).Named("name"))
			}}}
		}
	}
	p.Report(f)
}
