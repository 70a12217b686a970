package diagnostics

import (
	"sync"

	"tooldef/internal/jsonedit"
	"tooldef/internal/text"
)

// Safety says when a fix may be applied without a look.
type Safety uint8

// The grades of a fix, from the most to the least automatic.
const (
	// Safe keeps every name, the set of valid calls and all that the author wrote. It runs on save.
	Safe Safety = iota
	// Unsafe keeps every parameter, branch and description, and never guesses. Each valid call stays valid, unless
	// the fix corrects a misspelt name or drops a null that means nothing. It runs in bulk only when asked for.
	Unsafe
	// IfRefused may also refuse a call that was valid, or drop a setting.
	// It counts as Unsafe where a target refuses the tool without it, and as Manual elsewhere.
	IfRefused
	// OnRequest, such as a placeholder, is not for a script to decide. It runs in bulk only for its own rule, and never on save.
	OnRequest
	// Manual guesses, chooses or loses something, as its title says. It never runs in bulk.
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
	// Dilemma, if set, says why a bulk run leaves this fix to the author.
	Dilemma Dilemma
	// Shared is set by Share, and is the same for each finding that offers the fix.
	Shared *SharedFix
}

// SharedFix identifies a fix that many findings offer. Planning it for each of them would take quadratic time.
type SharedFix struct{ isPossible func() bool }

// Share returns the fix, marked as one that mends many findings at once.
func (f Fix) Share() Fix {
	f.Shared = &SharedFix{isPossible: sync.OnceValue(func() bool { return f.Plan().IsPossible() })}
	return f
}

// Dilemma is a construct that no bulk run can remove without harm.
type Dilemma struct {
	Noun string // takes an s in the plural
	Why  string
}

// Plan returns the fix's changes.
func (f Fix) Plan() *jsonedit.Plan {
	var plan jsonedit.Plan
	f.Change(&plan)
	return &plan
}

// Edits returns the fix as sorted, disjoint edits.
func (f Fix) Edits() []text.Edit { return f.Plan().Edits() }
