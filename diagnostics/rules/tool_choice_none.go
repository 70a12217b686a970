package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/shape"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "tool-choice-none",
		Summary: "The tool choice forbids every call",
		Why: "No tool will be called, yet the definitions still cost tokens. That is right if you keep them for the " +
			"prompt cache.",
		Severity: diagnostics.Info,
		Document: checkChoiceNone,
	})
}

func checkChoiceNone(p *diagnostics.Pass) {
	if choice := p.Doc.Choice; choice.Mode == shape.ChoiceNone {
		p.Report(diagnostics.Finding{
			At:      diagnostics.Value(choice.ModeNode),
			Problem: "The tool choice is none",
			Effect:  "no tool will be called",
			Remedy:  "Use auto to let the model decide",
		})
	}
}
