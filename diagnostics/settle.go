package diagnostics

import (
	"cmp"
	"slices"
	"strings"
)

// settle applies the user's choices, leaves one finding for one mistake, and sorts.
func (o *Options) settle(found []*Diagnostic) []*Diagnostic {
	slices.SortFunc(found, bySourceOrder)
	if len(o.Ignores) > 0 {
		found = slices.DeleteFunc(found, func(d *Diagnostic) bool {
			return slices.ContainsFunc(o.Ignores, func(ignore Ignore) bool { return ignore.matches(d) })
		})
	}
	kept := make([]*Diagnostic, 0, len(found))
	for i, d := range found {
		if weightier := outranker(found, i); weightier == nil {
			kept = append(kept, d)
		} else if d.Rule.Group == Portable {
			weightier.Covered = d
		}
	}
	for _, d := range kept {
		if severity, ok := o.override(d.Rule); ok {
			d.Severity = severity
		}
	}
	return kept
}

// outranker returns the weightiest finding on the same member, if it is not this one. Such findings sort close together.
func outranker(found []*Diagnostic, i int) (weightiest *Diagnostic) {
	const neighbours = 4
	d := found[i]
	best := d.weight()
	for _, other := range found[max(i-neighbours, 0):min(i+neighbours+1, len(found))] {
		if other.At.Node == d.At.Node && !other.At.lacking && !d.At.lacking && other.weight() > best {
			weightiest, best = other, other.weight()
		}
	}
	return weightiest
}

// weight puts a fault before a portable finding of the same severity.
func (d *Diagnostic) weight() int {
	if d.Rule.Group == Portable {
		return 2 * int(d.Severity)
	}
	return 2*int(d.Severity) + 1
}

func bySourceOrder(a, b *Diagnostic) int {
	if a.At.Span.Start != b.At.Span.Start {
		return a.At.Span.Start - b.At.Span.Start
	}
	return cmp.Or(int(b.Severity)-int(a.Severity), strings.Compare(a.Rule.Name, b.Rule.Name), strings.Compare(a.Problem, b.Problem))
}
