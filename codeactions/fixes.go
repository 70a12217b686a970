package codeactions

import (
	"slices"

	"tooldef/diagnostics"
	"tooldef/internal/engine"
	"tooldef/internal/fix"
	"tooldef/internal/text"
)

// A selection can hold thousands of findings. Only the first get a place in the menu.
const (
	maxFindings = 20
	maxRules    = 4
)

// findingsIn returns the first findings that touch a span, out of a list in source order.
func findingsIn(all []*diagnostics.Diagnostic, span text.Span) (findings []*diagnostics.Diagnostic) {
	for _, d := range all {
		if d.Span().Start > span.End || len(findings) == maxFindings {
			break
		}
		if d.Span().Touches(span) {
			findings = append(findings, d)
		}
	}
	return findings
}

// FirstOfEachRule is findingsIn with one finding a rule.
func FirstOfEachRule(all []*diagnostics.Diagnostic, span text.Span) (first []*diagnostics.Diagnostic) {
	seen := map[*diagnostics.Rule]bool{}
	for _, d := range findingsIn(all, span) {
		if !seen[d.Rule] && len(first) < maxRules {
			seen[d.Rule] = true
			first = append(first, d)
		}
	}
	return first
}

// Fixes offers the fixes of the findings in a span. It is the whole menu of a config file.
func Fixes(all []*diagnostics.Diagnostic, span text.Span) (actions []Action) {
	for _, d := range findingsIn(all, span) {
		for i, offered := range d.AllFixes() {
			actions = append(actions, Action{
				Title: offered.Title, Kind: QuickFix, Preferred: i == 0 && offered.Safety == diagnostics.Safe, Finding: d,
				Apply: func() (Change, error) { return Change{Edits: offered.Edits(), Cursor: offered.Cursor}, nil },
			})
		}
	}
	return actions
}

func singleFixes(a *engine.Analysis, span text.Span) []Action { return Fixes(a.Diagnostics, span) }

// bulkFixes offers to fix, in the whole file, what is like the findings in a span.
func bulkFixes(a *engine.Analysis, span text.Span) (actions []Action) {
	for _, d := range FirstOfEachRule(a.Diagnostics, span) {
		selection := fix.Selection{Only: d.Rule.Name}
		_, isFixable := selection.FixFor(d)
		mayRun := !a.HasSyntaxError() || d.Rule.IsSyntaxError()
		if isFixable && mayRun && fixesAtLeast(2, a, selection) {
			actions = append(actions, bulkFix(a, "Fix every "+d.Rule.Name+" finding in the file", d, selection))
		}
	}
	findings, portable := findingsIn(a.Diagnostics, span), fix.Selection{Only: diagnostics.Portable}
	if i := slices.IndexFunc(findings, isForbiddenKeyword); i >= 0 && !a.HasSyntaxError() && fixesAtLeast(1, a, portable) {
		actions = append(actions, bulkFix(a, "Remove all forbidden keywords", findings[i], portable))
	}
	return actions
}

func isForbiddenKeyword(d *diagnostics.Diagnostic) bool {
	return d.Rule.Is(diagnostics.Portable) || d.Covered != nil
}

func fixAll(a *engine.Analysis, _ text.Span) []Action {
	if a.HasSyntaxError() || !fixesAtLeast(1, a, a.OnSave()) {
		return nil
	}
	return []Action{bulkFix(a, "Fix all safe problems", nil, a.OnSave())}
}

// fixesAtLeast stops counting early, since it builds each fix.
func fixesAtLeast(count int, a *engine.Analysis, selection fix.Selection) bool {
	for _, d := range a.Diagnostics {
		if _, isFixable := selection.FixFor(d); isFixable {
			count--
		}
		if count == 0 {
			return true
		}
	}
	return false
}

func bulkFix(a *engine.Analysis, title string, finding *diagnostics.Diagnostic, selection fix.Selection) Action {
	return Action{Title: title, Finding: finding, Costly: true, Apply: func() (Change, error) {
		fixed, err := a.Fix(selection)
		return Change{Edits: fixed.Edits, Report: fixed.Left.String()}, err
	}}
}
