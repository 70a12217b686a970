package convert

import (
	"fmt"
	"slices"
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/fix"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/text"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

// fault is a rule's finding on a function of the source or, without one, on the file.
type fault struct {
	rule *diagnostics.Rule
	tool *tooldoc.Tool
}

// repairer runs the fix loop over the refusals that the conversion brought about, with repairs of its own choice.
type repairer struct {
	*converter
	analyze Analyzer
	// inherited holds the errors of the source. They stay the author's to mend.
	inherited map[fault]bool

	// Of the latest round:
	origins map[*tooldoc.Tool]*tooldoc.Tool // each function's place in the source
	errors  []*diagnostics.Diagnostic
	repairs map[*diagnostics.Diagnostic][]func(*jsonedit.Plan)
}

// repair returns the moved text without the new provider's refusals. before holds the findings on the source.
// Each error that is left is counted as inherited or listed as refused.
func (c *converter) repair(moved string, analyze Analyzer, before []*diagnostics.Diagnostic) (string, error) {
	r := repairer{converter: c, analyze: analyze, inherited: map[fault]bool{}}
	for _, d := range errorsIn(before) {
		if d.Tool != nil && d.Tool.Kind == tooldoc.Function {
			r.inherited[fault{d.Rule, d.Tool}] = !d.IsAboutStrict() || c.isNative(d.Tool)
		} else {
			r.inherited[fault{rule: d.Rule}] = true
		}
	}
	edits, _, err := fix.All(r.nextRound(moved), r.nextRound, fix.Selection{Choose: r.repairFor})
	if err != nil {
		return "", fmt.Errorf("the converted tools cannot be repaired: %w", err)
	}
	for _, d := range r.errors {
		if r.isInherited(d) {
			c.carriedOver++
		} else {
			c.losses = append(c.losses, Loss{r.placeOf(d.Tool), Refused, d.Message()})
		}
	}
	return text.Apply(moved, edits), nil
}

func (r *repairer) isInherited(d *diagnostics.Diagnostic) bool {
	return r.inherited[fault{d.Rule, r.origins[d.Tool]}]
}

func (r *repairer) repairFor(d *diagnostics.Diagnostic) (diagnostics.Fix, bool) {
	return diagnostics.Fix{Change: func(plan *jsonedit.Plan) {
		for _, change := range r.repairs[d] {
			change(plan)
		}
	}}, len(r.repairs[d]) > 0
}

// nextRound checks the converted text, and chooses the repairs for it.
func (r *repairer) nextRound(source string) fix.Round {
	lists, found := r.analyze(source, tooldoc.Options{Shape: r.to})
	doc := lists[0]
	r.origins, r.errors = map[*tooldoc.Tool]*tooldoc.Tool{}, errorsIn(found)
	for i := range doc.Tools {
		if t := &doc.Tools[i]; t.Kind == tooldoc.Function && len(r.origins) < len(r.functions) {
			r.origins[t] = r.functions[len(r.origins)]
		}
	}
	r.repairs = map[*diagnostics.Diagnostic][]func(*jsonedit.Plan){}
	onMoved := slices.DeleteFunc(slices.Clone(found), func(d *diagnostics.Diagnostic) bool {
		origin := r.origins[d.Tool]
		return origin != nil && r.isNative(origin)
	})
	// A change of mode may cure a tool's other findings, so those wait for the next round.
	switched := r.switchModes(onMoved)
	for _, d := range onMoved {
		if d.IsRefusal() && !r.isInherited(d) && !switched[d.Tool] {
			r.repairs[d] = append(r.repairs[d], r.repairOf(d))
		}
	}
	return fix.Round{Tree: doc.Tree, Diagnostics: found}
}

// switchModes moves a schema out of the OpenAPI field, or turns strict off, where that answers a finding.
// It returns the tools that it changes.
func (r *repairer) switchModes(found []*diagnostics.Diagnostic) map[*tooldoc.Tool]bool {
	switched := map[*tooldoc.Tool]bool{}
	offer := func(d *diagnostics.Diagnostic, t *tooldoc.Tool, change func(*jsonedit.Plan)) {
		if !switched[t] {
			switched[t] = true
			r.repairs[d] = append(r.repairs[d], change)
		}
	}
	for _, d := range found {
		isInOpenAPI := r.origins[d.Tool] != nil && d.Tool.IsProtobuf() && d.Tool.SchemaMember.Contains(d.At.Node)
		switch {
		case switched[d.Tool]:
		case isInOpenAPI && d.Objection.Exists():
			offer(d, d.Tool, func(plan *jsonedit.Plan) { plan.Rename(d.Tool.SchemaMember, r.to.JSONSchemaKey) })
		case d.IsRefusal() && d.IsAboutStrict():
			for _, t := range cannotStayStrict(d) {
				offer(d, t, r.turnStrictOff(t, d))
			}
		}
	}
	return switched
}

func errorsIn(found []*diagnostics.Diagnostic) []*diagnostics.Diagnostic {
	return slices.DeleteFunc(slices.Clone(found), func(d *diagnostics.Diagnostic) bool { return d.Severity != diagnostics.Error })
}

// cannotStayStrict returns the tool of a finding and, past a limit on the request, all that follow it.
func cannotStayStrict(d *diagnostics.Diagnostic) (tools []*tooldoc.Tool) {
	if !d.Rule.Reads(provider.StrictTools) {
		return []*tooldoc.Tool{d.Tool}
	}
	for t := range d.Tool.Document.Sent() {
		if t.Strict && t.Entry.ID() >= d.Tool.Entry.ID() {
			tools = append(tools, t)
		}
	}
	return tools
}

// turnStrictOff keeps the schema, and so the set of valid calls, where the two strict modes differ.
func (r *repairer) turnStrictOff(t *tooldoc.Tool, cause *diagnostics.Diagnostic) func(*jsonedit.Plan) {
	return func(plan *jsonedit.Plan) {
		if flag := t.Extra("strict"); r.to.StrictByDefault {
			plan.Replace(flag, jsonedit.Raw("false"))
		} else {
			plan.Remove(flag)
		}
		r.addLoss(r.placeOf(t).Parent().Get("strict").Or(r.placeOf(t)), Dropped,
			"strict is turned off, since for "+r.to.Owner.Title()+" "+cause.Problem)
	}
}

// repairOf prefers a repair that keeps the meaning to the rule's own fix.
func (r *repairer) repairOf(d *diagnostics.Diagnostic) func(*jsonedit.Plan) {
	return func(plan *jsonedit.Plan) {
		var title string
		switch fix, ok := (fix.Selection{Unsafe: true}).FixFor(d); {
		case d.Rule.Reads(provider.ArrayItems):
			title = "Add empty items, which allow any element"
			plan.Set(d.Schema.Node, "items", jsonedit.Object())
		case d.Rule.Reads(provider.EmptyDescription):
			title = "Remove the description"
			plan.Remove(d.Tool.Description)
		case ok:
			title = fix.Title
			fix.Change(plan)
		default:
			return
		}
		sentence := d.Problem + ", which " + r.to.Owner.Title() + " refuses. Applied: " + strings.TrimSuffix(title, ".")
		if path := d.Parameter(); path != "" {
			sentence = "in " + wording.Quote(path) + ", " + sentence
		}
		r.addLoss(r.placeOf(d.Tool), Changed, sentence)
	}
}

// placeOf returns the place in the source of a tool of the latest round.
func (r *repairer) placeOf(t *tooldoc.Tool) jsontree.Node {
	if origin := r.origins[t]; origin != nil {
		return origin.NameNode.Or(origin.Entry)
	}
	return r.doc.List.Or(r.doc.Tree.Root())
}
