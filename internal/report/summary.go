package report

import (
	"cmp"
	"strconv"

	"tooldef/diagnostics"
	"tooldef/internal/fix"
	"tooldef/internal/wording"
)

// Totals is the outcome of a run, in numbers.
type Totals struct {
	Files, Servers, Tools int
	BySeverity            [diagnostics.Error + 1]int
	// Omitted counts the findings below the report's least severity, and Portability the others of the portable group.
	Omitted, Portability int
	// Fixed counts the fixes that were applied, and Previewed those shown in a diff.
	Fixed, Previewed int
	// Left counts what the fixes could not remove without harm.
	Left fix.Leftovers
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

// Summary says in a few lines what was checked, found and fixed, and what could be.
func (t *Totals) Summary() string {
	checked := wording.Count(t.Files, "file")
	if t.Servers > 0 {
		checked = wording.Count(t.Servers, "server")
	}
	summary := "Checked " + wording.Count(t.Tools, "tool") + " in " + checked + ": " + t.outcome() + ".\n"
	if t.Servers > 0 && t.Worst() > diagnostics.Off {
		summary += "Lines are those of the list that tooldef pull prints.\n"
	}
	if t.Omitted > 0 {
		summary += "--min-severity hides " + wording.Count(t.Omitted, "finding") + ".\n"
	}
	if t.Portability > 0 {
		summary += "Only about portability: " + wording.Count(t.Portability, "finding") + ", which --ignore portable hides.\n"
	}
	if t.Previewed > 0 {
		summary += "The diff fixes " + wording.Count(t.Previewed, "problem") + ". No file was changed.\n"
	}
	if left := t.Left.String(); left != "" {
		summary += left + "\n"
	}
	return summary + t.repairs()
}

func (t *Totals) outcome() string {
	var found []string
	for severity := diagnostics.Error; severity > diagnostics.Off; severity-- {
		if count := t.BySeverity[severity]; count > 0 {
			found = append(found, wording.Count(count, severity.String()))
		}
	}
	outcome := cmp.Or(wording.List(found, "and"), "no problems")
	if t.Fixed > 0 {
		return strconv.Itoa(t.Fixed) + " fixed; " + outcome + " left"
	}
	return outcome
}

func (t *Totals) repairs() string {
	const caution = ", which can change what a tool accepts. Add --diff to look first.\n"
	switch fixable, unsafe := strconv.Itoa(t.Fixable), strconv.Itoa(t.UnsafeFixable); {
	case t.Fixable > 0 && t.UnsafeFixable > 0:
		return "--fix repairs " + fixable + ". With --unsafe-fixes it repairs " + unsafe + " more" + caution
	case t.Fixable > 0:
		return "--fix repairs " + fixable + ".\n"
	case t.UnsafeFixable > 0:
		return "--fix --unsafe-fixes repairs " + unsafe + caution
	}
	return ""
}
