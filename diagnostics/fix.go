package diagnostics

import (
	"tooldef/internal/jsonedit"
	"tooldef/internal/text"
)

// Safety says when a fix may be applied without a look.
type Safety uint8

// The grades of a fix, from the most to the least automatic.
const (
	// Safe keeps every name, the set of valid calls and all that the author wrote. It runs on save.
	Safe Safety = iota
	// Unsafe changes one of those, as its title says. It runs in bulk only when asked for.
	Unsafe
	// OnRequest, such as a placeholder, is not for a script to decide. It runs in bulk only for its own rule, and never on save.
	OnRequest
	// Manual needs a person's choice, and never runs in bulk.
	Manual
)

// SafeIf grades a fix that is safe only under a condition.
func SafeIf(safe bool) Safety {
	if safe {
		return Safe
	}
	return Unsafe
}

// Fix is one way to repair a finding.
type Fix struct {
	Title  string
	Safety Safety
	// Change adds the fix's changes to a plan. It runs only when the edits are wanted.
	Change func(*jsonedit.Plan)
	// Cursor is the part of the new text that the author should type over, if any.
	Cursor string
}

// Edits returns the fix as sorted, disjoint edits.
func (f Fix) Edits() []text.Edit {
	var plan jsonedit.Plan
	f.Change(&plan)
	return plan.Edits()
}
