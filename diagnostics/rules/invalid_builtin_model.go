package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

// The part of invalid-builtin that depends on the request's model.

func checkBuiltinModel(p *diagnostics.Pass, t *tooldoc.Tool) {
	fact, objection := t.Owner().Deciding(provider.BuiltinModel, listing(t.BuiltinType))
	if !objection.Exists() {
		return
	}
	f := diagnostics.Finding{
		At:        diagnostics.Value(t.Type.Or(t.Entry.First())),
		Problem:   "the model " + wording.Quote(p.Doc.Model) + " does not have " + t.BuiltinType,
		Objection: objection,
		Remedy:    "Use another version or model",
	}
	if fact.Instead != "" {
		f.Remedy, f.Fixes = "Use "+fact.Instead, versionChange(t, fact.Instead)
	} else if !tooldoc.IsDated(t.BuiltinType) && t.Entry.Parent().Is(jsontree.Array) {
		f.Remedy, f.Fixes = "Remove it, or use another model", removal("Remove "+t.BuiltinType, diagnostics.Manual, t.Entry)
	}
	p.Report(f)
}

// versionChange gives a built-in tool another type, and the name that goes with it.
func versionChange(t *tooldoc.Tool, kind string) fixes {
	name := t.Shape.Builtin(kind).Name
	if name == "" {
		return nil // a toolset or a keyed tool has other settings too
	}
	return oneFix("Change to "+kind+" (its commands may differ)", diagnostics.Manual, func(plan *jsonedit.Plan) {
		plan.Replace(t.Type, jsonedit.String(kind))
		if t.Name != name {
			plan.Set(t.Node, "name", jsonedit.String(name))
		}
	})
}

func checkAdvisor(p *diagnostics.Pass, t *tooldoc.Tool) {
	advisor := t.Extra("model")
	objection := t.Owner().Where(provider.AdvisorModel, func(fact *provider.Fact) bool {
		return provider.IsAmong(advisor.Str(), fact.Values)
	})
	if objection.Exists() {
		p.Report(diagnostics.Finding{
			At:        diagnostics.Value(advisor),
			Problem:   wording.Quote(advisor.Str()) + " cannot advise " + wording.Quote(p.Doc.Model),
			Objection: objection,
			Remedy:    "Name a more capable advisor",
		})
	}
}
