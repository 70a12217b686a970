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

// Run applies the rules to the lists of one file. It returns the findings to show, in source order,
// and those that an Ignore dropped.
func Run(lists []*tooldoc.Document, rules []*Rule, options Options) (shown, ignored []*Diagnostic) {
	first := lists[0]
	if first.Unrelated {
		return nil, nil
	}
	rules = slices.DeleteFunc(slices.Clone(rules), func(rule *Rule) bool {
		needsClaim := first.IsFound && rule.OnlyIfClaimed
		return needsClaim || !options.Enables(rule)
	})
	var found []*Diagnostic
	parallel.InOrder(parallel.Batches(subjectsOf(lists)), func(subjects []subject) []*Diagnostic {
		p := &Pass{options: &options, rules: rules}
		for _, s := range subjects {
			p.Doc, p.tool, p.schema = s.list, nil, nil
			if s.tool == nil {
				p.visitDocument()
			} else if !s.tool.Entry.IsGuessed() {
				p.visit(s.tool)
			}
		}
		return p.found
	}, func(batch []*Diagnostic) { found = append(found, batch...) })
	if first.IsFound {
		found = options.withoutMinor(found)
	}
	shown, ignored = options.suppress(found)
	if first.Tree.IsCode() {
		shown = withoutRepeats(shown)
	}
	return shown, ignored
}

// subject is one item of work: a tool or, where that is nil, a list as a whole.
type subject struct {
	list *tooldoc.Document
	tool *tooldoc.Tool
}

func subjectsOf(lists []*tooldoc.Document) (subjects []subject) {
	for _, list := range lists {
		subjects = append(slices.Grow(subjects, 1+len(list.Tools)), subject{list: list})
		if list.Certainty == tooldoc.AppFormat {
			continue
		}
		for i := range list.Tools {
			subjects = append(subjects, subject{list, &list.Tools[i]})
		}
	}
	return subjects
}

// toolClass is what decides which rules apply to a tool. A file has one or two classes.
type toolClass struct {
	profile  *provider.Profile
	portable scope
	isOutput bool
}

// hooks is the rules for one class of tool.
type hooks struct {
	class        toolClass
	tool, schema []*Rule
}

func (p *Pass) hooksFor(tool *tooldoc.Tool) *hooks {
	class := toolClass{profile: tool.Profile, portable: portableScope(tool), isOutput: tool.IsOutput}
	for _, known := range p.hooks {
		if known.class == class {
			return known
		}
	}
	h := &hooks{class: class, tool: make([]*Rule, 0, len(p.rules)), schema: make([]*Rule, 0, len(p.rules))}
	for _, rule := range p.rules {
		if !p.runsOn(rule, class) {
			continue
		}
		if rule.Tool != nil {
			h.tool = append(h.tool, rule)
		}
		if rule.Schema != nil {
			h.schema = append(h.schema, rule)
		}
	}
	p.hooks = append(p.hooks, h)
	return h
}

func (p *Pass) runsOn(rule *Rule, class toolClass) bool {
	switch {
	case class.isOutput && !rule.Outputs:
		return false
	case rule.OnlyIfKnown && !slices.ContainsFunc(rule.Checks, class.profile.Knows):
		return false
	}
	return p.options.isInScope(rule, class.portable)
}

func (p *Pass) visitDocument() {
	p.guarded(p.rules, func(rule *Rule) {
		isApplicable := p.Doc.Certainty != tooldoc.AppFormat || rule.Syntax || rule.OnAppFormat
		if rule.Document != nil && isApplicable {
			rule.Document(p)
		}
	})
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
		schema := &tool.Schemas[i]
		hasKeyword := keywords == 0 || schema.HasAny(keywords)
		hasType := types == 0 || schema.Types&types != 0
		if hasKeyword && hasType {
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
	p.found = append(p.found, InternalError.Notice(Finding{
		At:      at,
		Problem: "The rule " + p.rule.Name + " failed with " + wording.Quote(fmt.Sprint(cause)),
		Effect:  "its findings here are missing",
		Remedy:  "Please report this, with the file",
	}))
}
