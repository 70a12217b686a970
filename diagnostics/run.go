package diagnostics

import (
	"fmt"
	"slices"

	"tooldef/internal/parallel"
	"tooldef/internal/text"
	"tooldef/internal/tooldoc"
)

// Run applies the rules to a document, and returns the findings in source order.
func Run(doc *tooldoc.Document, rules []*Rule, options Options) []*Diagnostic {
	if doc.Unrelated {
		return nil
	}
	var all, withoutPortable, outputs hooks
	for _, rule := range rules {
		if !options.runs(rule) {
			continue
		}
		all.add(rule)
		if rule.Group != Portable {
			withoutPortable.add(rule)
		}
		if rule.Outputs {
			outputs.schema = append(outputs.schema, rule)
		}
	}
	// Each rule on the whole document is one item of work, and each tool another.
	results := make([][]*Diagnostic, len(all.document)+len(doc.Tools))
	parallel.Each(len(results), func() func(int) {
		p := &Pass{Doc: doc, options: &options, found: make([]*Diagnostic, 0, 2*len(doc.Tools))}
		return func(item int) {
			p.found, p.tool, p.schema = p.found[len(p.found):], nil, nil
			if item < len(all.document) {
				p.guarded(all.document[item:item+1], func(rule *Rule) { rule.Document(p) })
			} else if tool := &doc.Tools[item-len(all.document)]; p.isPortable(tool) {
				all.visit(p, tool, &outputs)
			} else {
				withoutPortable.visit(p, tool, &outputs)
			}
			results[item] = p.found
		}
	})
	return options.settle(slices.Concat(results...))
}

// hooks is a set of rules, by what they look at.
type hooks struct{ document, tool, schema []*Rule }

func (h *hooks) add(rule *Rule) {
	if rule.Document != nil {
		h.document = append(h.document, rule)
	}
	if rule.Tool != nil {
		h.tool = append(h.tool, rule)
	}
	if rule.Schema != nil {
		h.schema = append(h.schema, rule)
	}
}

func (h *hooks) visit(p *Pass, tool *tooldoc.Tool, outputs *hooks) {
	if tool.Entry.Damaged() {
		return
	}
	p.tool = tool
	p.guarded(h.tool, func(rule *Rule) { rule.Tool(p, tool) })
	h.visitSchemas(p, tool)
	if tool.Output != nil {
		p.tool = tool.Output
		outputs.visitSchemas(p, tool.Output)
	}
}

func (h *hooks) visitSchemas(p *Pass, tool *tooldoc.Tool) {
	if tool.BareMap {
		return
	}
	p.guarded(h.schema, func(rule *Rule) {
		if rule.On != 0 && rule.On&tool.Uses == 0 {
			return
		}
		for i := range tool.Schemas {
			if schema := &tool.Schemas[i]; rule.On == 0 || schema.HasAny(rule.On) {
				p.schema = schema
				rule.Schema(p, schema)
			}
		}
	})
}

// guarded calls each rule. One that panics becomes a finding, and the rest still run.
func (p *Pass) guarded(rules []*Rule, call func(*Rule)) {
	defer func() {
		if cause := recover(); cause != nil {
			p.reportFailure(cause)
			p.guarded(rules[slices.Index(rules, p.rule)+1:], call)
		}
	}()
	for _, rule := range rules {
		p.rule = rule
		call(rule)
	}
}

func (p *Pass) reportFailure(cause any) {
	at := Within(p.Doc.Tree.Root(), text.Span{})
	if p.tool != nil {
		at = LackingIn(p.tool)
	}
	p.found = append(p.found, &Diagnostic{Rule: InternalError, Severity: InternalError.Severity, Finding: Finding{
		At: at, Problem: "The rule " + p.rule.Name + " failed with " + text.Quote(fmt.Sprint(cause)),
		Effect: "its findings here are missing", Remedy: "Please report this, with the file",
	}})
}
