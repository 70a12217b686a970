package report

import (
	"strconv"

	"tooldef/diagnostics"
	"tooldef/internal/wording"
)

// Totals is the outcome of a run, in numbers.
type Totals struct {
	Files, Tools int
	BySeverity   [diagnostics.Error + 1]int
	// Fixed counts the fixes that were applied, and Previewed those shown in a diff.
	Fixed, Previewed int
	// Fixable and UnsafeFixable count what --fix, and --unsafe-fixes beyond it, would repair. Only Full finds out.
	Fixable, UnsafeFixable int
}

// Count adds a finding.
func (t *Totals) Count(d *diagnostics.Diagnostic) { t.BySeverity[d.Severity]++ }

// Worst returns the highest severity that was counted, or Off.
func (t *Totals) Worst() diagnostics.Severity {
	worst := diagnostics.Error
	for worst > diagnostics.Off && t.BySeverity[worst] == 0 {
		worst--
	}
	return worst
}

// Summary says in a line or two what was checked, found and fixed, and what could be.
func (t *Totals) Summary() string {
	var found []string
	for severity := diagnostics.Error; severity > diagnostics.Off; severity-- {
		if count := t.BySeverity[severity]; count > 0 {
			found = append(found, wording.Count(count, severity.String()))
		}
	}
	outcome := "no problems"
	if found != nil {
		outcome = wording.List(found, "and")
	}
	if t.Fixed > 0 {
		outcome = strconv.Itoa(t.Fixed) + " fixed; " + outcome + " left"
	}
	summary := "Checked " + wording.Count(t.Tools, "tool") + " in " + wording.Count(t.Files, "file") + ": " + outcome + ".\n"
	if t.Previewed > 0 {
		summary += "The diff fixes " + wording.Count(t.Previewed, "problem") + ". No file was changed.\n"
	}
	const caution = ", which can change what a tool accepts. Add --diff to look first.\n"
	switch fixable, unsafe := strconv.Itoa(t.Fixable), strconv.Itoa(t.UnsafeFixable); {
	case t.Fixable > 0 && t.UnsafeFixable > 0:
		summary += "--fix repairs " + fixable + ". With --unsafe-fixes it repairs " + unsafe + " more" + caution
	case t.Fixable > 0:
		summary += "--fix repairs " + fixable + ".\n"
	case t.UnsafeFixable > 0:
		summary += "--fix --unsafe-fixes repairs " + unsafe + caution
	}
	return summary
}
