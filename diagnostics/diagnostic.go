// Package diagnostics defines rules, findings and fixes, and runs the rules over a document.
package diagnostics

import (
	"slices"

	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/text"
	"tooldef/internal/tooldoc"
)

// Severity is how much a finding matters. Greater is worse.
type Severity uint8

// The severities. Only a file that is not JSON, or a refusal with strong evidence, is an Error.
const (
	Off Severity = iota
	Hint
	Info
	Warning
	Error
)

// SeverityNames spells the severities, in their order.
var SeverityNames = []string{"off", "hint", "info", "warning", "error"}

func (s Severity) String() string { return SeverityNames[s] }

// ParseSeverity reads one of SeverityNames.
func ParseSeverity(name string) (Severity, bool) {
	i := slices.Index(SeverityNames, name)
	return Severity(max(i, 0)), i >= 0
}

// Finding is what a rule reports. The message reads "Problem, so effect. Remedy."
type Finding struct {
	At      Anchor
	Problem string
	// Objection, if anyone objects, gives the effect and raises the severity. Otherwise Effect is used.
	Objection provider.Objection
	Effect    string
	Remedy    string
	// Fixes builds the fixes, best first, when they are asked for. Bulk fixing uses only the first.
	Fixes func() []Fix
	// Cause, if it exists, is the node whose mistake brings this finding about, such as a misspelt key.
	// Only the gravest findings about one mistake are shown, so a rule never has to keep silent for another.
	Cause jsontree.Node
	// HidesInside says that the remedy deletes the whole node, which makes the lesser findings inside it moot.
	HidesInside bool
	// Related is another place that explains the finding, such as the first of two duplicates.
	Related *Related
}

// Related is a second place in the same file.
type Related struct {
	Span    text.Span
	Message string
}

// Diagnostic is a finding with its rule, its subject and its final severity.
type Diagnostic struct {
	Finding
	Rule     *Rule
	Severity Severity
	// Tool and Schema are what the finding is about. Either may be nil.
	Tool   *tooldoc.Tool
	Schema *tooldoc.Schema
	// Covered is a group's finding that this one hides. Fixing the whole group still reaches it.
	Covered *Diagnostic
}

// Span returns what to underline.
func (d *Diagnostic) Span() text.Span { return d.At.Span }

// Pointer returns the RFC 6901 pointer to the offending member, or to the object that lacks one.
func (d *Diagnostic) Pointer() string { return d.At.Node.Pointer() }

// AllFixes builds the finding's fixes, best first.
func (d *Diagnostic) AllFixes() []Fix {
	if d.Fixes == nil {
		return nil
	}
	return d.Fixes()
}

// ToolName returns the name of the tool that the finding is about, or "".
func (d *Diagnostic) ToolName() string {
	if d.Tool == nil {
		return ""
	}
	return d.Tool.Name
}

// Parameter returns the path of the parameter that the finding is about, or "".
func (d *Diagnostic) Parameter() string {
	if d.Schema == nil {
		return ""
	}
	return d.Schema.Path()
}

// IsRefusal reports whether a target refuses what the finding is about, whatever severity the user gave the rule.
func (d *Diagnostic) IsRefusal() bool { return d.Objection.IsRefusal() }

// IsAboutStrict reports whether a target objects to a strict tool by one of its rules for strict mode.
func (d *Diagnostic) IsAboutStrict() bool {
	if d.Tool == nil || !d.Tool.Strict {
		return false
	}
	isStrictFact := func(f provider.Fact) bool { return d.Rule.Reads(f.Check) && slices.Contains(f.When, "strict") }
	return slices.ContainsFunc(d.Tool.Profile.Targets, func(target provider.Target) bool {
		return d.Objection.Of(target) >= provider.Doubtful && slices.ContainsFunc(target.Base().Facts(), isStrictFact)
	})
}
