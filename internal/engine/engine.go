// Package engine turns a text and its settings into one immutable analysis. It does no I/O.
// The server and the command line both go through it, so they give the same findings and the same fixed bytes.
package engine

import (
	"tooldef/diagnostics"
	"tooldef/diagnostics/rules"
	"tooldef/internal/config"
	"tooldef/internal/fix"
	"tooldef/internal/jsontree"
	"tooldef/internal/syntax"
	"tooldef/internal/text"
	"tooldef/internal/tooldoc"
)

// Analysis is all that is known of one text. It never changes, and is safe for concurrent use.
type Analysis struct {
	Settings config.Settings
	Tree     *jsontree.Tree
	// Documents has one entry for each list of tools, and is never empty.
	Documents []*tooldoc.Document
	// Diagnostics is in source order.
	Diagnostics []*diagnostics.Diagnostic
	// Ignored holds the findings that the config's ignore entries dropped.
	Ignored []*diagnostics.Diagnostic
}

// Analyze checks a text.
func Analyze(source string, settings config.Settings) *Analysis {
	lists := read(source, settings)
	shown, ignored := diagnostics.Run(lists, rules.All(), settings.Rules)
	return &Analysis{Settings: settings, Tree: lists[0].Tree, Documents: lists, Diagnostics: shown, Ignored: ignored}
}

func read(source string, settings config.Settings) []*tooldoc.Document {
	language := syntax.Of(settings.Document.Filename)
	switch {
	case !settings.Found:
		return tooldoc.Read(language.Parse(source), settings.Document)
	case !syntax.MayHoldTool(source):
		return tooldoc.Find(jsontree.Empty(source), settings.Document)
	}
	return tooldoc.Find(language.Parse(source), settings.Document)
}

// Source returns the text that was analysed.
func (a *Analysis) Source() string { return a.Tree.Source }

// HasSyntaxError reports whether the text has a syntax error that keeps bulk fixes away.
func (a *Analysis) HasSyntaxError() bool { return a.Tree.Root().HasSyntaxError() }

// OnSave selects the fixes that run on save and with --fix.
func (a *Analysis) OnSave() fix.Selection {
	return fix.Selection{Extend: a.Settings.ExtendSafeFixes}
}

// Fixed is the outcome of fixing a text.
type Fixed struct {
	// After is the analysis of the fixed text. It is the first analysis if nothing changed.
	After *Analysis
	// Edits lead from the first text to the fixed one. They are sorted and disjoint.
	Edits []text.Edit
	// Count is how many findings of the first text are fixed.
	Count int
	// Left counts the unions and the like that the run could not remove without harm.
	Left fix.Leftovers
}

// Fix applies the selected fixes in memory. On an error, the outcome is the unchanged text.
func (a *Analysis) Fix(selection fix.Selection) (Fixed, error) {
	if a.Documents[0].Unrelated || a.Settings.Found {
		return Fixed{After: a}, nil
	}
	last := a
	edits, count, err := fix.All(a.round(), func(source string) fix.Round {
		last = Analyze(source, a.Settings)
		return last.round()
	}, selection)
	if err != nil {
		return Fixed{After: a}, err
	}
	return Fixed{After: last, Edits: edits, Count: count, Left: selection.Leftovers(last.Diagnostics)}, nil
}

func (a *Analysis) round() fix.Round {
	return fix.Round{Tree: a.Tree, Diagnostics: a.Diagnostics}
}
