// Package diagnostics defines rules, findings and fixes, and runs the rules over a document.
package diagnostics

import (
	"slices"
	"strings"

	"tooldef/internal/jsonedit"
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

// Safety says when a fix may be applied without a look.
type Safety uint8

// The grades of a fix, from the most to the least automatic.
const (
	// Safe keeps every name, the set of valid calls and all that the author wrote. It runs on save.
	Safe Safety = iota
	// Unsafe changes one of those, as its title says. It runs in bulk only when asked for.
	Unsafe
	// Placeholder inserts text for the author to replace. It runs in bulk only for its own rule, and never on save.
	Placeholder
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
	// Covered is a portable finding on the same member. It is not shown, but fixing the whole group still reaches it.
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

// Parameter returns the path of the parameter that the finding is about, or "".
func (d *Diagnostic) Parameter() string {
	if d.Schema == nil {
		return ""
	}
	return d.Schema.Path()
}

// Message returns the whole text of the finding. Text from the file is quoted and escaped in it.
func (d *Diagnostic) Message() string { return string(d.AppendMessage(make([]byte, 0, 256))) }

// AppendMessage appends Message() to dst.
func (d *Diagnostic) AppendMessage(dst []byte) []byte {
	dst = append(d.appendSubject(dst), d.Problem...)
	if start := len(dst) - len(d.Problem); d.Tool == nil && (strings.HasPrefix(d.Problem, "the ") || strings.HasPrefix(d.Problem, "a ")) {
		dst[start] -= 'a' - 'A'
	}
	if d.Objection.Exists() {
		dst = append(append(dst, ", so "...), d.Objection.String()...)
	} else if d.Effect != "" {
		dst = append(append(dst, ", so "...), d.Effect...)
	}
	if d.Remedy != "" {
		dst = append(append(dst, ". "...), d.Remedy...)
	}
	if dst[len(dst)-1] == '?' {
		return dst
	}
	return append(dst, '.')
}

func (d *Diagnostic) appendSubject(dst []byte) []byte {
	switch {
	case d.Tool == nil:
		return dst
	case d.Tool.Name != "":
		dst = text.AppendQuote(append(dst, "Tool "...), d.Tool.Name)
	default:
		dst = text.AppendQuote(append(dst, "The tool at "...), d.Tool.Place())
	}
	if path := d.Parameter(); path != "" {
		switch {
		case d.Schema.Definition() != nil:
			dst = append(dst, ", definition "...)
		case d.Tool.IsOutput:
			dst = append(dst, ", output "...)
		default:
			dst = append(dst, ", parameter "...)
		}
		dst = text.AppendQuote(dst, path)
	}
	return append(dst, ": "...)
}

// Anchor is where a finding points: a node, and the part of it to underline.
type Anchor struct {
	Node jsontree.Node
	Span text.Span
	// lacking marks a finding on what the node lacks. One node can lack several things.
	lacking bool
}

// Key underlines a member's key, or what Value would if it has none.
func Key(node jsontree.Node) Anchor {
	if !node.IsMember() {
		return Value(node)
	}
	return Anchor{Node: node, Span: node.KeySpan()}
}

// Value underlines a scalar. Of an object or array it underlines the key, or else the opening bracket.
func Value(node jsontree.Node) Anchor {
	span := node.Span()
	if node.Kind() >= jsontree.Array && (!node.IsEmpty() || span.Len() > len("{ }")) {
		if span.End = span.Start + 1; node.IsMember() {
			span = node.KeySpan()
		}
	}
	return Anchor{Node: node, Span: span}
}

// Lacking points at a node that lacks something, and underlines its key.
func Lacking(node jsontree.Node) Anchor {
	anchor := Key(node)
	anchor.lacking = true
	return anchor
}

// LackingIn points at a tool that lacks a member, and underlines its name.
func LackingIn(tool *tooldoc.Tool) Anchor {
	anchor := Lacking(tool.Node)
	if name := tool.NameNode.If(jsontree.String).Or(tool.Type.If(jsontree.String)); name.Exists() {
		anchor.Span = name.Span()
	}
	return anchor
}

// Within underlines a span that is not a whole key or value.
func Within(node jsontree.Node, span text.Span) Anchor {
	return Anchor{Node: node, Span: span, lacking: true}
}
