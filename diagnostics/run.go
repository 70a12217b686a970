package diagnostics

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tooldef/internal/text"
	"tooldef/internal/tooldoc"
)

// Run applies the rules to a document, and returns the findings in source order.
func Run(doc *tooldoc.Document, rules []*Rule, options Options) []*Diagnostic {
	if doc.Unrelated {
		return nil
	}
	rules = slices.DeleteFunc(slices.Clone(rules), func(rule *Rule) bool { return !options.runs(rule) })
	var failures []*Diagnostic
	for {
		p := &Pass{Doc: doc, options: &options}
		cause := p.run(rules)
		if cause == nil {
			return options.settle(append(p.found, failures...))
		}
		failures = append(failures, &Diagnostic{Rule: InternalError, Severity: InternalError.Severity, Finding: Finding{
			At:      Within(doc.Tree.Root(), text.Span{}),
			Problem: "The rule " + p.rule.Name + " failed with " + text.Quote(fmt.Sprint(cause)),
			Effect:  "its findings are missing", Remedy: "Please report this, with the file",
		}})
		rules = slices.DeleteFunc(rules, func(rule *Rule) bool { return rule == p.rule })
	}
}

// run returns what a rule panicked with, if one did.
func (p *Pass) run(rules []*Rule) (cause any) {
	defer func() { cause = recover() }()
	var all, withoutPortable, outputs hooks
	for _, rule := range rules {
		if p.rule = rule; rule.Document != nil {
			rule.Document(p)
		}
		all.add(rule)
		if rule.Group != Portable {
			withoutPortable.add(rule)
		}
		if rule.Outputs {
			outputs.schema = append(outputs.schema, rule)
		}
	}
	for i := range p.Doc.Tools {
		tool := &p.Doc.Tools[i]
		switch {
		case tool.Entry.Damaged():
			continue
		case p.isPortable(tool):
			all.visit(p, tool)
		default:
			withoutPortable.visit(p, tool)
		}
		if tool.Output != nil {
			outputs.visit(p, tool.Output)
		}
	}
	return nil
}

type hooks struct{ tool, schema []*Rule }

func (h *hooks) add(rule *Rule) {
	if rule.Tool != nil {
		h.tool = append(h.tool, rule)
	}
	if rule.Schema != nil {
		h.schema = append(h.schema, rule)
	}
}

func (h *hooks) visit(p *Pass, tool *tooldoc.Tool) {
	p.tool, p.schema = tool, nil
	for _, rule := range h.tool {
		p.rule = rule
		rule.Tool(p, tool)
	}
	if tool.BareMap {
		return
	}
	for _, rule := range h.schema {
		if rule.On != 0 && rule.On&tool.Uses == 0 {
			continue
		}
		p.rule = rule
		for i := range tool.Schemas {
			if schema := &tool.Schemas[i]; rule.On == 0 || schema.HasAny(rule.On) {
				p.schema = schema
				rule.Schema(p, schema)
			}
		}
	}
}

// settle applies the user's choices, leaves one finding for one mistake, and sorts.
func (o *Options) settle(found []*Diagnostic) []*Diagnostic {
	slices.SortFunc(found, func(a, b *Diagnostic) int {
		if a.At.Span.Start != b.At.Span.Start {
			return a.At.Span.Start - b.At.Span.Start
		}
		return cmp.Or(int(b.Severity)-int(a.Severity), strings.Compare(a.Rule.Name, b.Rule.Name), strings.Compare(a.Problem, b.Problem))
	})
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
