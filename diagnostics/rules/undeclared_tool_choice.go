package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/provider"
	"tooldef/internal/wording"
)

func init() {
	register(&diagnostics.Rule{
		Name:     "undeclared-tool-choice",
		Summary:  "The tool choice names a tool that is not declared",
		Why:      "The model cannot call a tool that it was not given. This is mostly a tool that was renamed.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.ChoiceUndeclared},
		Document: checkChosenNames,
	})
}

func checkChosenNames(p *diagnostics.Pass) {
	doc := p.Doc
	if doc.Tree.Root().Damaged() {
		return
	}
	for i, name := range doc.Choice.Names {
		if doc.ToolNamed(name.Str()) != nil || toolsetHolding(doc, name.Str()) != nil {
			continue
		}
		f := diagnostics.Finding{
			At: diagnostics.Value(name), Problem: "The tool choice names " + wording.Quote(name.Str()) + ", which is not among the tools",
			Objection: doc.Profile.On(provider.ChoiceUndeclared), Effect: "the model cannot call it", Remedy: "Name a declared tool",
		}
		if i < maxSuggestions {
			if meant := wording.Nearest(name.Str(), doc.Names()); meant != "" {
				safety := nearMissSafety(name.Str(), meant, doc.Names(), len(doc.Choice.Names))
				f.Remedy, f.Fixes = didYouMean(meant), atBest(safety, correction(name, meant))
			}
		}
		p.Report(f)
	}
}
