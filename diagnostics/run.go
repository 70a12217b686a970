package diagnostics

import (
	"fmt"
	"slices"

	"tooldef/internal/parallel"
	"tooldef/internal/provider"
	"tooldef/internal/text"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

// Run applies the rules to a document, and returns the findings in source order.
func Run(doc *tooldoc.Document, rules []*Rule, options Options) []*Diagnostic {
	if doc.Unrelated {
		return nil
	}
	rules = slices.DeleteFunc(slices.Clone(rules), func(rule *Rule) bool { return !options.runs(rule) })
	onDocument := slices.DeleteFunc(slices.Clone(rules), func(rule *Rule) bool { return rule.Document == nil })
	// Each rule on the whole document is one item of work, and each tool another.
	results := make([][]*Diagnostic, len(onDocument)+len(doc.Tools))
	parallel.Each(len(results), func() func(int) {
		p := &Pass{Doc: doc, options: &options, rules: rules, found: make([]*Diagnostic, 0, 2*len(doc.Tools))}
		return func(item int) {
			p.found, p.tool, p.schema = p.found[len(p.found):], nil, nil
			if item < len(onDocument) {
				p.guarded(onDocument[item:item+1], func(rule *Rule) { rule.Document(p) })
			} else if tool := &doc.Tools[item-len(onDocument)]; !tool.Entry.Damaged() {
				p.visit(tool)
			}
			results[item] = p.found
		}
	})
	return options.settle(slices.Concat(results...))
}

// toolClass is what decides which rules apply to a tool. A file has one or two classes.
type toolClass struct {
	profile          *provider.Profile
	portable, output bool
}

// hooks is the rules for one class of tool.
type hooks struct {
	toolClass
	tool, schema []*Rule
}

func (p *Pass) hooksFor(tool *tooldoc.Tool) *hooks {
	class := toolClass{tool.Profile, p.options.isPortable(tool), tool.IsOutput}
	for i := range p.hooks {
		if p.hooks[i].toolClass == class {
			return &p.hooks[i]
		}
	}
	h := hooks{class, make([]*Rule, 0, len(p.rules)/2), make([]*Rule, 0, len(p.rules)/2)}
	for _, rule := range p.rules {
		if rule.Group == Portable && !class.portable || class.output && !rule.Outputs ||
			rule.OnlyIfKnown && !slices.ContainsFunc(rule.Checks, class.profile.Knows) {
			continue
		}
		if rule.Tool != nil && !class.output {
			h.tool = append(h.tool, rule)
		}
		if rule.Schema != nil {
			h.schema = append(h.schema, rule)
		}
	}
	p.hooks = append(p.hooks, h)
	return &p.hooks[len(p.hooks)-1]
}

func (p *Pass) visit(tool *tooldoc.Tool) {
	h := p.hooksFor(tool)
	p.tool, p.schema = tool, nil
	p.guarded(h.tool, func(rule *Rule) { rule.Tool(p, tool) })
	if !tool.BareMap {
		p.guarded(h.schema, func(rule *Rule) { p.visitSchemas(tool, rule) })
	}
	if tool.Output != nil {
		p.visit(tool.Output)
	}
}

func (p *Pass) visitSchemas(tool *tooldoc.Tool, rule *Rule) {
	keywords, types := rule.On, rule.OnTypes
	if keywords != 0 && keywords&tool.Uses == 0 {
		return
	}
	for i := range tool.Schemas {
		if schema := &tool.Schemas[i]; (keywords == 0 || schema.HasAny(keywords)) && (types == 0 || schema.Types&types != 0) {
			p.schema = schema
			rule.Schema(p, schema)
		}
	}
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
		At: at, Problem: "The rule " + p.rule.Name + " failed with " + wording.Quote(fmt.Sprint(cause)),
		Effect: "its findings here are missing", Remedy: "Please report this, with the file",
	}})
}
