package codeactions

import (
	"tooldef/internal/engine"
	"tooldef/internal/text"
)

// explanations stands in for the hover, in the files where that is left to another server.
func explanations(a *engine.Analysis, span text.Span) (actions []Action) {
	if !GetsOnlyQuickFixes(a) {
		return nil
	}
	for _, d := range FirstOfEachRule(a.Diagnostics, span) {
		actions = append(actions, Action{Title: "Explain " + d.Rule.Name, Finding: d, Explains: true, Apply: func() (Change, error) {
			return Change{Report: d.Rule.Summary + ". " + d.Rule.Why}, nil
		}})
	}
	return actions
}
