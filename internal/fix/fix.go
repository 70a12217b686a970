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
	ErrSyntax    = errors.New("the file has syntax errors")
	ErrUnsettled = errors.New("the fixes do not settle")
	ErrBroken    = errors.New("a fix would leave invalid JSON")
)

const maxRounds = 100

// Selection says which fixes to apply. The zero Selection is every safe fix.
type Selection struct {
	// Unsafe adds every unsafe fix, and Extend those of the named rules and groups.
	Unsafe bool
	Extend []string
	// Only narrows the loop to one rule or group, which the user asked for by name: its unsafe fixes run too.
	Only string
	// Where, if set, narrows it to the findings for which it is true.
	Where func(*diagnostics.Diagnostic) bool
	// Choose, if set, picks each finding's fix in place of all the above.
	Choose func(*diagnostics.Diagnostic) (diagnostics.Fix, bool)
}

// FixFor returns the fix that the selection would apply to a finding.
func (s Selection) FixFor(d *diagnostics.Diagnostic) (diagnostics.Fix, bool) {
	if s.Choose != nil {
		return s.Choose(d)
	}
	if fix, ok := s.ownFix(d); ok || d.Covered == nil {
		return fix, ok
	}
	return s.ownFix(d.Covered)
}

func (s Selection) ownFix(d *diagnostics.Diagnostic) (diagnostics.Fix, bool) {
	if s.Only != "" && !d.Rule.Is(s.Only) || s.Where != nil && !s.Where(d) {
		return diagnostics.Fix{}, false
	}
	allowed := diagnostics.Safe
	if s.Only != "" {
		allowed = diagnostics.OnRequest
	} else if s.Unsafe || d.Rule.IsAny(s.Extend) {
		allowed = diagnostics.Unsafe
	}
	if fixes := d.AllFixes(); len(fixes) > 0 && fixes[0].Safety <= allowed {
		return fixes[0], true
	}
	return diagnostics.Fix{}, false
}

// Round is a text with its findings.
type Round struct {
	Tree        *jsontree.Tree
	Diagnostics []*diagnostics.Diagnostic
}

// All applies the selected fixes, round by round, until none is left. Fixes that collide wait for the
// next round. It returns the edits against the first text and how many fixes they hold, or no edits and why.
func All(first Round, analyze func(string) Round, selection Selection) (edits []text.Edit, fixed int, err error) {
	repairsSyntax := slices.ContainsFunc(first.Diagnostics, func(d *diagnostics.Diagnostic) bool {
		return d.Rule.IsSyntaxError() && d.Rule.Is(selection.Only)
	})
	if first.Tree.Root().Flawed() && !repairsSyntax {
		return nil, 0, ErrSyntax
	}
	round := first
	for range maxRounds {
		batch, count := gather(round, selection)
		step := batch.Edits()
		if len(step) == 0 {
			return edits, fixed, nil
		}
		result := text.Apply(round.Tree.Source, step)
		round = analyze(result)
		if round.Tree.Root().Flawed() && !repairsSyntax {
			return nil, 0, ErrBroken
		}
		edits, fixed = text.Compose(edits, step, result), fixed+count
	}
	return nil, 0, ErrUnsettled
}

// gather takes syntax fixes first and alone, since they splice the very bytes that other fixes lay out anew.
func gather(round Round, selection Selection) (*jsonedit.Batch, int) {
	batch, count := jsonedit.NewBatch(round.Tree), 0
	for _, syntax := range []bool{true, false} {
		for _, d := range round.Diagnostics {
			if d.Rule.Syntax != syntax || batch.Rewrites(d.At.Node) {
				continue
			}
			if fix, ok := selection.FixFor(d); ok {
				var plan jsonedit.Plan
				fix.Change(&plan)
				if batch.Add(&plan) {
					count++
				}
			}
		}
		if count > 0 {
			break
		}
	}
	return batch, count
}
