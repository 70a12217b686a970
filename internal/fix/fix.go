// Package fix applies fixes in bulk, round by round, until none is left.
package fix

import (
	"errors"
	"slices"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsontree"
	"tooldef/internal/text"
)

// Reasons why the loop leaves a text as it was.
var (
	ErrSyntax       = errors.New("the file has syntax errors")
	ErrNotConverged = errors.New("the fixes do not settle")
	ErrBroken       = errors.New("a fix would leave invalid JSON")
)

const maxRounds = 100

// Round is a text with its findings.
type Round struct {
	Tree        *jsontree.Tree
	Diagnostics []*diagnostics.Diagnostic
}

// All applies the selected fixes, round by round, until none is left. Fixes that collide wait for the next round.
// It returns the edits against the first text and how many of its findings they fix, or no edits and why.
func All(first Round, analyze func(string) Round, selection Selection) (edits []text.Edit, fixed int, err error) {
	repairsSyntax := slices.ContainsFunc(first.Diagnostics, func(d *diagnostics.Diagnostic) bool {
		return d.Rule.IsSyntaxError() && d.Rule.Is(selection.Only)
	})
	if first.Tree.Root().HasSyntaxError() && !repairsSyntax {
		return nil, 0, ErrSyntax
	}
	round := first
	for number := range maxRounds {
		step, fixable := editsOfRound(round, selection)
		if len(step) == 0 {
			return edits, fixed, nil
		}
		if number == 0 {
			fixed = fixable // later rounds finish these, and fix what they uncover
		}
		result := text.Apply(round.Tree.Source, step)
		round = analyze(result)
		if round.Tree.Root().HasSyntaxError() && !repairsSyntax {
			return nil, 0, ErrBroken
		}
		edits = text.Compose(edits, step, result)
	}
	return nil, 0, ErrNotConverged
}

// editsOfRound returns the edits of one round, and how many findings have a selected fix.
// Syntax fixes go first and alone, since they splice the very bytes that other fixes lay out anew.
func editsOfRound(round Round, selection Selection) (edits []text.Edit, fixable int) {
	syntax, others := jsonedit.NewBatch(round.Tree), jsonedit.NewBatch(round.Tree)
	tried := map[*diagnostics.SharedFix]bool{}
	for _, d := range round.Diagnostics {
		fix, ok := selection.FixFor(d)
		if !ok {
			continue
		}
		fixable++
		batch := others
		if d.Rule.Syntax {
			batch = syntax
		}
		if batch.Rewrites(d.At.Node) || tried[fix.Shared] {
			continue
		}
		batch.Add(fix.Plan())
		if fix.Shared != nil {
			tried[fix.Shared] = true
		}
	}
	if !syntax.IsEmpty() {
		return syntax.Edits(), fixable
	}
	return others.Edits(), fixable
}
