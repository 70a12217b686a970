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

// fault is a rule's refusal of a tool of the source or, without a tool, of the file.
type fault struct {
	rule *diagnostics.Rule
	tool *tooldoc.Tool
}

// repairer runs the fix loop over the refusals that the conversion brought about, with repairs of its own choice.
type repairer struct {
	*converter
	analyze   Analyzer
	inherited map[fault]bool
	// erred holds all errors of the source, refusals or not.
	erred map[fault]bool

	// Of the latest round:
	origins  map[*tooldoc.Tool]*tooldoc.Tool
	refusals []*diagnostics.Diagnostic
	repairs  map[*diagnostics.Diagnostic][]func(*jsonedit.Plan)
}

// repair returns the moved text without the new provider's refusals. before holds the findings on the source:
// what was wrong there stays the author's to mend.
func (c *converter) repair(moved string, analyze Analyzer, before []*diagnostics.Diagnostic) (string, error) {
	r := repairer{converter: c, analyze: analyze, inherited: map[fault]bool{}, erred: map[fault]bool{}}
	for _, d := range errorsIn(before) {
		if d.Tool != nil && d.Tool.Kind == tooldoc.Function {
			r.erred[fault{d.Rule, d.Tool}] = true
		} else {
			r.erred[fault{rule: d.Rule}] = true
		}
	}
	for _, d := range before {
		if d.IsRefusal() && !d.IsAboutStrict() {
			r.inherited[fault{d.Rule, d.Tool}] = true
		}
	}
	edits, _, err := fix.All(r.nextRound(moved), r.nextRound, fix.Selection{Choose: r.repairFor})
	if err != nil {
		return "", fmt.Errorf("the converted tools cannot be repaired: %w", err)
	}
	for _, d := range r.refusals {
		c.losses = append(c.losses, Loss{r.placeOf(d.Tool), Refused, d.Message()})
	}
	return text.Apply(moved, edits), nil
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
	doc, found := r.analyze(source, tooldoc.Options{Shape: r.to})
	r.origins, r.refusals = map[*tooldoc.Tool]*tooldoc.Tool{}, nil
	for i := range doc.Tools {
		if t := &doc.Tools[i]; t.Kind == tooldoc.Function && len(r.origins) < len(r.functions) {
			r.origins[t] = r.functions[len(r.origins)]
		}
	}
	r.repairs = map[*diagnostics.Diagnostic][]func(*jsonedit.Plan){}
	offer := func(d *diagnostics.Diagnostic, change func(*jsonedit.Plan)) {
		r.repairs[d] = append(r.repairs[d], change)
	}
	// A change of mode may cure a tool's other findings, so those wait for the next round.
	switched := map[*tooldoc.Tool]bool{}
	r.carriedOver = len(slices.DeleteFunc(errorsIn(found), func(d *diagnostics.Diagnostic) bool {
		return !r.erred[fault{d.Rule, r.origins[d.Tool]}]
	}))
	for _, d := range found {
		origin := r.origins[d.Tool]
		switch {
		case origin != nil && r.isNative(origin), switched[d.Tool]:
		case origin != nil && d.Tool.IsProtobuf() && d.Objection.Exists() && d.Tool.SchemaMember.Contains(d.At.Node):
			switched[d.Tool] = true
			offer(d, func(plan *jsonedit.Plan) { plan.Rename(d.Tool.SchemaMember, r.to.JSONSchemaKey) })
		case d.IsRefusal() && d.IsAboutStrict():
			for _, t := range loosened(d) {
				if !switched[t] {
					switched[t] = true
					offer(d, r.turnStrictOff(t, d))
				}
			}
		case d.IsRefusal() && !r.inherited[fault{d.Rule, origin}]:
			r.refusals = append(r.refusals, d)
		}
	}
	for _, d := range r.refusals {
		if !switched[d.Tool] {
			offer(d, r.mend(d))
		}
	}
	return fix.Round{Tree: doc.Tree, Diagnostics: found}
}

func errorsIn(found []*diagnostics.Diagnostic) []*diagnostics.Diagnostic {
	return slices.DeleteFunc(slices.Clone(found), func(d *diagnostics.Diagnostic) bool { return d.Severity != diagnostics.Error })
}

// loosened returns the tools that cannot stay strict: past a limit on the request, that is all that follow too.
func loosened(d *diagnostics.Diagnostic) (tools []*tooldoc.Tool) {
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
		r.note(r.placeOf(t).Parent().Get("strict").Or(r.placeOf(t)), Dropped,
			"strict is turned off, since for "+r.to.Owner.Title()+" "+cause.Problem)
	}
}

// mend prefers a repair that keeps the meaning to the rule's own fix.
func (r *repairer) mend(d *diagnostics.Diagnostic) func(*jsonedit.Plan) {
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
		r.note(r.placeOf(d.Tool), Changed, sentence)
	}
}

// placeOf returns the place in the source of a tool of the latest round.
func (r *repairer) placeOf(t *tooldoc.Tool) jsontree.Node {
	if origin := r.origins[t]; origin != nil {
		return origin.NameNode.Or(origin.Entry)
	}
	return r.doc.List.Or(r.doc.Tree.Root())
}
