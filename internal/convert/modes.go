package convert

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
)

// Repairs that change the mode in which a schema is judged, and leave the schema as it is.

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
		r.addLoss(r.sourceOf(t).Parent().Get("strict").Or(r.sourceOf(t)), Dropped,
			"strict is turned off, since for "+r.to.Owner.Title()+" "+cause.Problem)
	}
}
