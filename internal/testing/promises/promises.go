// Package promises is test support: it holds any analysis to the promises in docs/architecture.md.
// The rule fixtures, the property tests, the corpus tests and the fuzzer all go through it.
package promises

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"tooldef/diagnostics"
	"tooldef/internal/engine"
	"tooldef/internal/fix"
	"tooldef/internal/jsontree"
	"tooldef/internal/text"
	"tooldef/internal/wording"
)

// Findings checks that no rule failed, and that each finding has a place in the text and a printable message.
func Findings(a *engine.Analysis) error {
	for _, d := range a.Diagnostics {
		span, message := d.Span(), d.Message()
		switch {
		case d.Rule == diagnostics.InternalError:
			return errors.New(message)
		case span.Start < 0 || span.Len() < 0 || span.End > len(a.Source()):
			return fmt.Errorf("%s: the span %v is outside the text", d.Rule.Name, span)
		case wording.Printable(message) != strings.ReplaceAll(message, "\ufffd", `\ufffd`):
			return fmt.Errorf("%s: the message is not printable: %q", d.Rule.Name, message)
		case d.Severity == diagnostics.Error && !d.Rule.Syntax && !d.Objection.Exists() && len(a.Settings.Rules.Severities) == 0:
			return fmt.Errorf("%s: an error that names no provider: %s", d.Rule.Name, message)
		}
	}
	return nil
}

// eachFix applies every fix of up to limit findings alone, and checks the outcome.
func eachFix(a *engine.Analysis, limit int) error {
	for i, d := range a.Diagnostics {
		if i%(len(a.Diagnostics)/limit+1) != 0 {
			continue
		}
		for _, fix := range d.AllFixes() {
			if err := Fix(a, d, fix); err != nil {
				return err
			}
		}
	}
	return nil
}

// Fix checks that one fix leaves valid JSON, removes its finding and stays inside its tool.
// A safe fix must also keep the names and the set of valid calls, and add no kind of error.
func Fix(a *engine.Analysis, d *diagnostics.Diagnostic, fix diagnostics.Fix) error {
	edits := fix.Edits()
	if err := wellFormed(a.Source(), edits); err != nil || fix.Title == "" || len(edits) == 0 {
		return fmt.Errorf("%s, %q: no title, no edits or bad edits: %w", d.Rule.Name, fix.Title, err)
	}
	after := engine.Analyze(text.Apply(a.Source(), edits), a.Settings)
	if d.Rule.Name == "syntax-error" {
		return nil // mending one syntax error may uncover the next; the parser's tests check the repairs
	}
	var err error
	switch {
	case len(after.Tree.Errors) > len(a.Tree.Errors):
		err = fmt.Errorf("it breaks the JSON: %s", after.Tree.Errors[0].Problem)
	case persists(d, a, after):
		err = fmt.Errorf("its finding is still there")
	case fix.Safety == diagnostics.Safe:
		if err = staysInTool(d, edits); err == nil {
			err = harmless(a, after)
		}
	}
	if err != nil {
		return fmt.Errorf("%s at %s, %q: %w\nafter: %s", d.Rule.Name, d.Pointer(), fix.Title, err, wording.Shorten(after.Source(), 4000))
	}
	return nil
}

func wellFormed(source string, edits []text.Edit) error {
	end := 0
	for _, edit := range edits {
		if edit.Start < end || edit.Len() < 0 || edit.End > len(source) {
			return fmt.Errorf("the edits overlap or leave the text: %v", edits)
		}
		if utf8.ValidString(source) && !utf8.ValidString(source[edit.Start:edit.End]+" "+edit.NewText) {
			return fmt.Errorf("an edit splits a character: %v", edit)
		}
		end = edit.End
	}
	return nil
}

func staysInTool(d *diagnostics.Diagnostic, edits []text.Edit) error {
	for _, edit := range edits {
		if d.Tool != nil && !d.Rule.Syntax && !d.Tool.Entry.Span().Covers(edit.Span) {
			return fmt.Errorf("it edits outside its tool: %v", edit)
		}
	}
	return nil
}

// persists reports whether a finding survives its fix. Another construct that moves up into its place does not count.
func persists(d *diagnostics.Diagnostic, before, after *engine.Analysis) bool {
	count := func(a *engine.Analysis) (n int) {
		for _, other := range a.Diagnostics {
			if other.Rule == d.Rule {
				n++
			}
		}
		return n
	}
	mayBeReplaced := slices.Contains([]string{"$ref", "anyOf", "oneOf", "allOf", "items"}, d.At.Node.Key()) ||
		d.At.Node.Has("$ref")
	isSameFinding := func(other *diagnostics.Diagnostic) bool {
		isSameConstruct := !mayBeReplaced || jsontree.Equal(other.At.Node, d.At.Node)
		return other.Rule == d.Rule && other.Pointer() == d.Pointer() && other.Problem == d.Problem && isSameConstruct
	}
	return count(after) >= count(before) && slices.ContainsFunc(after.Diagnostics, isSameFinding)
}

func harmless(before, after *engine.Analysis) error {
	if !slices.Equal(slices.Collect(before.Documents[0].Names()), slices.Collect(after.Documents[0].Names())) {
		return fmt.Errorf("it changes a name")
	}
	hadError := slices.ContainsFunc(before.Diagnostics, func(d *diagnostics.Diagnostic) bool { return d.Severity == diagnostics.Error })
	for _, d := range after.Diagnostics {
		if d.Severity == diagnostics.Error && !hadError {
			return fmt.Errorf("it adds an error: %s", d.Message())
		}
	}
	return sameCalls(before.Documents[0], after.Documents[0])
}

// FixAll checks that the loop converges in one run, that its edits give its text, that it does no harm,
// and that a safe run changes nothing that matters.
func FixAll(a *engine.Analysis, selection fix.Selection) error {
	fixed, err := a.Fix(selection)
	if a.HasSyntaxError() {
		if len(fixed.Edits) > 0 {
			return fmt.Errorf("fix-all changed a file with syntax errors")
		}
		return nil
	}
	if err == nil {
		err = converged(a, fixed, selection)
	}
	if err == nil && !selection.Unsafe && selection.Only == "" && selection.Extend == nil {
		err = harmless(a, fixed.After)
	}
	if err != nil {
		return fmt.Errorf("fix-all %+v: %w\nafter: %s", selection, err, wording.Shorten(fixed.After.Source(), 4000))
	}
	if err := noHarm(a, selection); err != nil {
		return err
	}
	return Findings(fixed.After)
}

func converged(a *engine.Analysis, fixed engine.Fixed, selection fix.Selection) error {
	if err := wellFormed(a.Source(), fixed.Edits); err != nil {
		return err
	}
	result := fixed.After.Source()
	again, err := fixed.After.Fix(selection)
	gainsBareLF := usesOnlyCRLF(a.Source()) && !usesOnlyCRLF(result)
	gainsCR := !strings.Contains(a.Source(), "\r") && strings.Contains(result, "\r")
	switch {
	case text.Apply(a.Source(), fixed.Edits) != result:
		return fmt.Errorf("the edits do not give the fixed text")
	case err != nil || len(again.Edits) > 0:
		return fmt.Errorf("a second run is not idle: %v, %w", again.Edits, err)
	case strings.HasPrefix(a.Source(), text.BOM) != strings.HasPrefix(result, text.BOM):
		return fmt.Errorf("the byte order mark changed")
	case gainsBareLF, gainsCR:
		return fmt.Errorf("the line endings are mixed")
	case !selection.Unsafe && unresolved(fixed.After) > unresolved(a):
		return fmt.Errorf("a reference is left dangling")
	}
	return nil
}

func usesOnlyCRLF(s string) bool {
	return strings.Contains(s, "\n") && strings.Count(s, "\n") == strings.Count(s, "\r\n")
}

func unresolved(a *engine.Analysis) (count int) {
	for i := range a.Documents[0].Tools {
		if a.Documents[0].Tools[i].HasUnresolvedRef() {
			count++
		}
	}
	return count
}

// All runs every check on one analysis.
func All(a *engine.Analysis, limit int) error {
	if err := Findings(a); err != nil {
		return err
	}
	if err := eachFix(a, limit); err != nil {
		return err
	}
	for _, selection := range []fix.Selection{{}, {Unsafe: true}, {Only: diagnostics.Portable}, {Extend: []string{diagnostics.Portable}}} {
		if err := FixAll(a, selection); err != nil {
			return err
		}
	}
	return nil
}
