// Package codeactions is the menu that an editor shows for a place in a file: quick-fixes, ways to ignore a finding,
// and refactorings. It works in byte offsets, and knows nothing of the protocol.
package codeactions

import (
	"slices"
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/engine"
	"tooldef/internal/syntax"
	"tooldef/internal/text"
)

// Kind classifies an action. Kinds nest by their dots, as editors expect.
type Kind string

// The kinds of action.
const (
	QuickFix Kind = "quickfix"
	Refactor Kind = "refactor"
	Inline   Kind = "refactor.inline"
	Rewrite  Kind = "refactor.rewrite"
	Strict   Kind = "refactor.rewrite.strict"
	Convert  Kind = "refactor.rewrite.convert"
	FixAll   Kind = "source.fixAll.tooldef"
)

// Is reports whether a kind is another, or lies under it. Every kind lies under "".
func (k Kind) Is(other Kind) bool {
	return other == "" || k == other || strings.HasPrefix(string(k), string(other)+".")
}

// Action is one entry of the menu. It sets either Apply or Ignore.
type Action struct {
	Title     string
	Kind      Kind
	Preferred bool
	// Finding is what the action is offered for, if that is a finding.
	Finding *diagnostics.Diagnostic
	// Apply works out the change, or says why it cannot be made.
	Apply func() (Change, error)
	// Costly marks an Apply that should wait until the user has chosen the action.
	Costly bool
	// Explains marks an action that only reports why a rule exists.
	Explains bool
	// Ignore is a change to the config, in place of one to the file.
	Ignore *Ignore
}

// Change is the outcome of an action.
type Change struct {
	// Edits are sorted and disjoint.
	Edits []text.Edit
	// Cursor is the part of the new text to leave selected.
	Cursor string
	// Report is what the user must be told once the edits are made: plain text, whose first line sums it up.
	Report string
}

// source offers the actions of one kind. It does none of their work.
type source struct {
	kind  Kind
	offer func(*engine.Analysis, text.Span) []Action
}

// sources is in the order of the menu.
var sources = []source{
	{QuickFix, singleFixes},
	{QuickFix, bulkFixes},
	{QuickFix, ignores},
	{QuickFix, explanations},
	{Inline, inlineReference},
	{Rewrite, toggleRequired},
	{Strict, makeStrict},
	{Convert, convertFile},
	{FixAll, fixAll},
}

// Kinds lists every kind that Menu can give.
func Kinds() (kinds []Kind) {
	for _, source := range sources {
		if !slices.Contains(kinds, source.kind) {
			kinds = append(kinds, source.kind)
		}
	}
	return kinds
}

// GetsOnlyQuickFixes reports whether a file is only partly ours: source code, or JSON that nobody has claimed.
func GetsOnlyQuickFixes(a *engine.Analysis) bool {
	return a.Settings.Found || syntax.Of(a.Settings.Document.Filename).IsSource()
}

// Menu returns the actions of the wanted kinds for a span.
func Menu(a *engine.Analysis, span text.Span, isWanted func(Kind) bool) (menu []Action) {
	for _, source := range sources {
		isWithheld := source.kind != QuickFix && GetsOnlyQuickFixes(a)
		if isWithheld || !isWanted(source.kind) {
			continue
		}
		for _, action := range source.offer(a, span) {
			action.Kind = source.kind
			menu = append(menu, action)
		}
	}
	return menu
}
