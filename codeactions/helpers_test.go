package codeactions_test

import (
	"strings"
	"testing"

	"tooldef/codeactions"
	"tooldef/internal/config"
	"tooldef/internal/engine"
	"tooldef/internal/text"
)

// caret marks the cursor in the texts of these tests.
const caret = "‸"

func analyze(source string) *engine.Analysis { return engine.Analyze(source, config.Settings{}) }

// at returns the analysis of a marked text, and the offset of its caret.
func at(t testing.TB, marked string) (*engine.Analysis, int) {
	t.Helper()
	before, after, found := strings.Cut(marked, caret)
	if !found {
		t.Fatalf("no caret in %s", marked)
	}
	return analyze(before + after), len(before)
}

// refactoring returns the refactoring at an offset whose title holds a text.
func refactoring(a *engine.Analysis, offset int, title string) (codeactions.Action, bool) {
	isRefactoring := func(kind codeactions.Kind) bool { return kind.Is(codeactions.Refactor) }
	for _, action := range codeactions.Menu(a, text.Span{Start: offset, End: offset}, isRefactoring) {
		if strings.Contains(action.Title, title) {
			return action, true
		}
	}
	return codeactions.Action{}, false
}

// refactor returns the text after a refactoring.
func refactor(a *engine.Analysis, offset int, title string) (after string, offered bool, err error) {
	action, offered := refactoring(a, offset, title)
	if !offered {
		return "", false, nil
	}
	change, err := action.Apply()
	return text.Apply(a.Source(), change.Edits), true, err
}
