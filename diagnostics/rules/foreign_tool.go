package rules

import (
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/convert"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/shape"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "foreign-tool",
		Summary: "A tool is written for another provider than the rest",
		Why: "Each provider reads only its own shape, and one stray tool fails the whole request. If the file's shape " +
			"was guessed wrongly, set shape.",
		OnlyIfClaimed: true,
		Severity:      diagnostics.Warning,
		Checks:        []provider.Check{provider.ForeignTool},
		Tool:          checkForeignTool,
	})
}

func checkForeignTool(p *diagnostics.Pass, t *tooldoc.Tool) {
	if !t.IsForeign() {
		return
	}
	file := p.Doc.Shape.Title
	p.Report(diagnostics.Finding{
		At:        diagnostics.LackingIn(t),
		Problem:   "it is written for " + t.Shape.Title + ", but the file is for " + file,
		Objection: p.Doc.Owner.On(provider.ForeignTool),
		Effect:    "no one provider reads the whole list",
		Remedy:    "Write it in the shape for " + file,
		Fixes:     func() []diagnostics.Fix { return convertFixes(t) },
	})
}

func convertFixes(t *tooldoc.Tool) []diagnostics.Fix {
	file, list := t.Document.Shape, t.Entry.Parent()
	entries, losses := convert.Tool(t, file)
	// A tool in another provider's wrapper has to leave it, which takes converting the file.
	isInForeignGroup := tooldoc.IsDeclarationList(list) && file.Group == ""
	isWrapped := t.Scope.Exists() || isInForeignGroup
	lacksRoom := len(entries) > 1 && !list.Is(jsontree.Array)
	if entries == nil || isWrapped || lacksRoom {
		return nil
	}
	if file.Group != "" && t.Kind == tooldoc.Function && !tooldoc.IsDeclarationList(list) {
		entries = []jsonedit.Value{file.Grouped(entries...)}
	}
	return oneFix("Convert it to the "+file.Title+" shape"+lossesInTitle(losses, file), diagnostics.Unsafe, func(plan *jsonedit.Plan) {
		plan.Replace(t.Entry, entries[0])
		for _, entry := range entries[1:] {
			plan.InsertAfter(t.Entry, entry)
		}
	})()
}

// lossesInTitle ends a title with what a conversion loses.
func lossesInTitle(losses []convert.Loss, to *shape.Shape) string {
	var dropped, clauses []string
	for _, loss := range losses {
		switch loss.Outcome {
		case convert.Dropped:
			dropped = append(dropped, wording.Quote(loss.Node.Key()))
		case convert.Changed:
			clauses = []string{"changes it to suit " + to.Owner.Title()}
		}
	}
	if dropped != nil {
		clauses = append(clauses, "drops "+wording.List(dropped, "and"))
	}
	if clauses == nil {
		return ""
	}
	return " (" + strings.Join(clauses, "; ") + ")"
}
