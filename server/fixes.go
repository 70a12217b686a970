package server

import (
	"fmt"
	"slices"

	"go.lsp.dev/protocol"

	"tooldef/diagnostics"
	"tooldef/internal/fix"
	"tooldef/internal/text"
)

const fixAllKind = protocol.CodeActionKindSourceFixAll + "." + name

// A selection can hold thousands of findings. Only the first get a place in the menu.
const (
	maxFindingsInMenu = 20
	maxRulesInMenu    = 4
)

func findingsIn(f *file, span text.Span) (findings []*diagnostics.Diagnostic) {
	for _, d := range f.Diagnostics {
		if d.Span().Start > span.End || len(findings) == maxFindingsInMenu {
			break
		}
		if d.Span().Touches(span) {
			findings = append(findings, d)
		}
	}
	return findings
}

// quickFixes offers the fixes of the findings in a span, then those for the whole file, then the ways to silence them.
func quickFixes(f *file, span text.Span) []action {
	actions, findings := ownFixes(f, span), findingsIn(f, span)
	var onePerRule []*diagnostics.Diagnostic
	for _, d := range findings {
		if len(onePerRule) < maxRulesInMenu &&
			!slices.ContainsFunc(onePerRule, func(other *diagnostics.Diagnostic) bool { return other.Rule == d.Rule }) {
			onePerRule = append(onePerRule, d)
		}
	}
	for _, d := range onePerRule {
		actions = append(actions, fixEveryFinding(f, d)...)
	}
	if i := slices.IndexFunc(findings, isForbidden); i >= 0 {
		actions = append(actions, bulkFix(f, "Remove all forbidden keywords", findings[i], fix.Selection{Only: diagnostics.Portable}, 1)...)
	}
	for _, d := range onePerRule {
		actions = append(actions, silenceActions(f, d, len(onePerRule) > 1)...)
	}
	return actions
}

func isForbidden(d *diagnostics.Diagnostic) bool {
	return d.Rule.Is(diagnostics.Portable) || d.Covered != nil
}

func isSyntaxError(d *diagnostics.Diagnostic) bool {
	return d.Rule.Syntax && d.Rule.Severity == diagnostics.Error
}

func ownFixes(f *file, span text.Span) (actions []action) {
	for _, d := range findingsIn(f, span) {
		for i, fix := range d.AllFixes() {
			actions = append(actions, action{
				title: fix.Title, preferred: i == 0 && fix.Safety == diagnostics.Safe, finding: d, cursor: fix.Cursor,
				edits: func() ([]text.Edit, error) { return fix.Edits(), nil },
			})
		}
	}
	return actions
}

func fixEveryFinding(f *file, d *diagnostics.Diagnostic) []action {
	selection := fix.Selection{Only: d.Rule.Name}
	if _, fixable := selection.FixFor(d); !fixable {
		return nil
	}
	return bulkFix(f, fmt.Sprintf("Fix every %s finding in the file", d.Rule.Name), d, selection, 2)
}

func fixAllActions(f *file, _ text.Span) []action {
	return bulkFix(f, "Fix all safe problems", nil, f.OnSave(), 1)
}

// bulkFix offers to fix the whole file, if the selection has a fix for enough findings.
func bulkFix(f *file, title string, finding *diagnostics.Diagnostic, selection fix.Selection, enough int) []action {
	if f.Document.Tree.Root().Flawed() && (finding == nil || !isSyntaxError(finding)) {
		return nil
	}
	for _, d := range f.Diagnostics {
		if _, fixable := selection.FixFor(d); fixable {
			enough--
		}
		if enough == 0 {
			return []action{{title: title, finding: finding, bulk: true, edits: func() ([]text.Edit, error) {
				fixed, err := f.Fix(selection)
				return fixed.Edits, err
			}}}
		}
	}
	return nil
}
