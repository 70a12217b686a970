package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

// The part of invalid-builtin that depends on the request's model.

func checkBuiltinModel(p *diagnostics.Pass, t *tooldoc.Tool) {
	fact, objection := t.Owner().Deciding(provider.BuiltinModel, factLists(t.BuiltinType))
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
		f.Remedy, f.Fixes = "Use "+fact.Instead, changeVersionFix(t, fact.Instead)
	} else if !tooldoc.IsDated(t.BuiltinType) && t.Entry.Parent().Is(jsontree.Array) {
		f.Remedy, f.Fixes = "Remove it, or use another model", removeFix("Remove "+t.BuiltinType, diagnostics.Manual, t.Entry)
	}
	p.Report(f)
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
