package diagnostics

import (
	"cmp"
	"slices"
	"strings"

	"tooldef/internal/jsontree"
)

// suppress decides which findings are shown. The user's ignores and severities come first, and only then does one
// finding hide another, so hiding never lowers a file's worst severity.
func (o *Options) suppress(found []*Diagnostic) (shown, ignored []*Diagnostic) {
	shown = found[:0]
	isIgnored := o.ignoreTest()
	for _, d := range found {
		if severity, ok := o.severityOf(d.Rule); ok && !d.Rule.IsNotice() {
			d.Severity = severity
		}
		if isIgnored(d) {
			ignored = append(ignored, d)
		} else {
			shown = append(shown, d)
		}
	}
	slices.SortFunc(shown, bySourceOrder)
	return hideMoot(hideLesser(shown)), ignored
}

// hideMoot drops the findings inside a node that is to be deleted, unless they fail the request as it stands.
func hideMoot(found []*Diagnostic) []*Diagnostic {
	doomed := map[jsontree.Node]*Diagnostic{}
	for _, d := range found {
		if d.HidesInside {
			doomed[d.At.Node] = d
		}
	}
	if len(doomed) == 0 {
		return found
	}
	return slices.DeleteFunc(found, func(d *Diagnostic) bool {
		for node := d.At.Node; node.Exists(); node = node.Parent() {
			if outer := doomed[node]; outer != nil && outer != d {
				return d.Severity <= outer.Severity && !d.IsRefusal() && !d.Rule.Syntax
			}
		}
		return false
	})
}

// ignoreTest looks entries up by tool, since a file can have thousands of both.
func (o *Options) ignoreTest() func(*Diagnostic) bool {
	byTool := map[string][]Ignore{}
	for _, ignore := range o.Ignores {
		byTool[ignore.Tool] = append(byTool[ignore.Tool], ignore)
	}
	return func(d *Diagnostic) bool {
		matches := func(ignore Ignore) bool { return ignore.Matches(d) }
		return slices.ContainsFunc(byTool[""], matches) || slices.ContainsFunc(byTool[d.ToolName()], matches)
	}
}

// hideLesser keeps, of the findings about one mistake, those that no other outranks.
func hideLesser(found []*Diagnostic) []*Diagnostic {
	gravest := make(map[int]*Diagnostic, len(found)) // by the ID of the mistaken node
	for _, d := range found {
		if node := d.mistake(); node.Exists() && d.outranks(gravest[node.ID()]) {
			gravest[node.ID()] = d
		}
	}
	return slices.DeleteFunc(found, func(d *Diagnostic) bool {
		node := d.mistake()
		if !node.Exists() || !gravest[node.ID()].outranks(d) {
			return false
		}
		if d.Rule.Group != "" {
			gravest[node.ID()].Covered = d
		}
		return true
	})
}

// mistake returns the node that is wrong. There is none for what a node lacks, since it can lack several things.
func (d *Diagnostic) mistake() jsontree.Node {
	if d.Cause.Exists() || d.At.lacking {
		return d.Cause
	}
	return d.At.Node
}

// outranks reports whether the finding is graver than another, which may be nil.
func (d *Diagnostic) outranks(other *Diagnostic) bool {
	if other == nil {
		return true
	}
	if d.Severity != other.Severity {
		return d.Severity > other.Severity
	}
	return other.isSecondary() && !d.isSecondary()
}

// isSecondary reports whether the finding is about a house style or a consequence, not about the mistake itself.
func (d *Diagnostic) isSecondary() bool { return d.Rule.Group != "" || d.Cause.Exists() }

func bySourceOrder(a, b *Diagnostic) int {
	if a.At.Span.Start != b.At.Span.Start {
		return a.At.Span.Start - b.At.Span.Start
	}
	return cmp.Or(cmp.Compare(b.Severity, a.Severity), strings.Compare(a.Rule.Name, b.Rule.Name), strings.Compare(a.Problem, b.Problem))
}

// withoutMinor drops infos and hints, for a file that nobody asked to have checked. A group has been asked for.
func (o *Options) withoutMinor(found []*Diagnostic) []*Diagnostic {
	return slices.DeleteFunc(found, func(d *Diagnostic) bool {
		severity, isSet := o.severityOf(d.Rule)
		if !isSet {
			severity = d.Severity
		}
		return severity < Warning && d.Rule.Group == ""
	})
}

// withoutRepeats drops all but one of the findings on a constant that several tools use. They are in source order.
func withoutRepeats(found []*Diagnostic) []*Diagnostic {
	return slices.CompactFunc(found, func(a, b *Diagnostic) bool {
		return a.At.Span == b.At.Span && a.At.Node != b.At.Node && a.Rule == b.Rule && a.Problem == b.Problem
	})
}
