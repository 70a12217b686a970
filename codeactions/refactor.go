package codeactions

import (
	"strconv"
	"strings"

	"tooldef/internal/assist"
	"tooldef/internal/convert"
	"tooldef/internal/engine"
	"tooldef/internal/fix"
	"tooldef/internal/text"
)

// maxLossesShown keeps a message short enough for a pop-up.
const maxLossesShown = 8

func inlinings(a *engine.Analysis, span text.Span) []Action { return refactorings(a, span, true) }

func rewrites(a *engine.Analysis, span text.Span) []Action { return refactorings(a, span, false) }

func refactorings(a *engine.Analysis, span text.Span, inlines bool) (actions []Action) {
	analyze := func(source string) fix.Round {
		after := engine.Analyze(source, a.Settings)
		return fix.Round{Tree: after.Document.Tree, Diagnostics: after.Diagnostics}
	}
	for _, refactoring := range assist.Refactorings(a.Document, span.Start) {
		if refactoring.Inlines == inlines {
			actions = append(actions, Action{Title: refactoring.Title, Costly: true, Apply: func() (Change, error) {
				change, err := refactoring.Apply(analyze)
				return Change{Edits: change.Edits, Report: describeLosses(change.Losses)}, err
			}})
		}
	}
	return actions
}

func describeLosses(losses []convert.Loss) string {
	if len(losses) == 0 {
		return ""
	}
	lines := []string{"not all arrived unchanged. Undo brings the old text back."}
	for _, loss := range losses[:min(len(losses), maxLossesShown)] {
		lines = append(lines, "("+string(loss.Outcome)+") "+loss.Message)
	}
	if more := len(losses) - maxLossesShown; more > 0 {
		lines = append(lines, "There are "+strconv.Itoa(more)+" more, which tooldef convert lists.")
	}
	return strings.Join(lines, "\n")
}
