package server

import (
	"errors"
	"strconv"
	"strings"

	"go.lsp.dev/protocol"

	"tooldef/internal/assist"
	"tooldef/internal/convert"
	"tooldef/internal/engine"
	"tooldef/internal/fix"
	"tooldef/internal/text"
)

// maxLossesShown keeps a message short enough for a pop-up.
const maxLossesShown = 8

func (s *server) inlinings(f *file, span text.Span) []action { return s.refactorings(f, span, true) }

func (s *server) rewrites(f *file, span text.Span) []action { return s.refactorings(f, span, false) }

func (s *server) refactorings(f *file, span text.Span, inlines bool) (actions []action) {
	for _, refactoring := range assist.Refactorings(f.Document, span.Start) {
		if refactoring.Inlines == inlines {
			actions = append(actions, action{title: refactoring.Title, bulk: true, edits: func() ([]text.Edit, error) { return s.refactor(f, refactoring) }})
		}
	}
	return actions
}

// refactor tells the user why a refactoring cannot be done, or what it loses. An editor that cannot resolve
// actions asks for the edits before the user has chosen, so it gets only those that need no word.
func (s *server) refactor(f *file, refactoring assist.Refactoring) ([]text.Edit, error) {
	change, err := refactoring.Apply(func(source string) fix.Round {
		analysis := engine.Analyze(source, f.Settings)
		return fix.Round{Tree: analysis.Document.Tree, Diagnostics: analysis.Diagnostics}
	})
	switch {
	case err == nil && len(change.Losses) == 0:
	case !s.editor.resolvesEdits():
		return nil, errors.New("the user could not be told")
	case err != nil:
		s.tell(protocol.MessageTypeError, unlinked(refactoring.Title+": nothing was changed, since "+err.Error()))
	default:
		s.tell(protocol.MessageTypeWarning, unlinked(describeLosses(change.Losses)))
	}
	return change.Edits, nil
}

func describeLosses(losses []convert.Loss) string {
	lines := []string{"not all arrived unchanged. Undo brings the old text back."}
	for _, loss := range losses[:min(len(losses), maxLossesShown)] {
		lines = append(lines, "("+string(loss.Outcome)+") "+loss.Message)
	}
	if more := len(losses) - maxLossesShown; more > 0 {
		lines = append(lines, "There are "+strconv.Itoa(more)+" more, which tooldef convert lists.")
	}
	return strings.Join(lines, "\n")
}

// unlinked breaks the [label](target) that VS Code turns into a link in a message, since names from the file are in it.
func unlinked(message string) string { return strings.ReplaceAll(message, "](", "] (") }
