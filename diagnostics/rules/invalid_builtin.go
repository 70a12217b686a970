package rules

import (
	"slices"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/rewrite"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "invalid-builtin",
		Summary: "A built-in tool has the wrong name or keys, or does not suit the model",
		Why: "Anthropic's built-in tools have a fixed name and a closed set of keys, without a description or a " +
			"schema.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.BuiltinTool, provider.BuiltinModel},
		Tool:     checkBuiltin,
	})
}

func checkBuiltin(p *diagnostics.Pass, t *tooldoc.Tool) {
	if t.Kind != tooldoc.Builtin || t.Owner() == nil {
		return
	}
	fact := t.Shape.Owner.Builtin(t.BuiltinType)
	if fact == nil || fact.When != nil && !slices.Contains(fact.When, t.Shape.Name) {
		return
	}
	objection := t.Owner().On(provider.FieldValue)
	if fact.Name != "" && t.NameNode.Str() != fact.Name {
		f := diagnostics.Finding{
			At:        diagnostics.LackingIn(t),
			Problem:   t.BuiltinType + " must be named " + wording.Quote(fact.Name),
			Objection: objection,
			Remedy:    "Use that name",
		}
		f.Fixes = oneFix("Set the name to "+wording.Quote(fact.Name), diagnostics.Unsafe, func(plan *jsonedit.Plan) {
			plan.InsertAfter(t.Type, jsonedit.String(fact.Name).Named("name"))
		})
		if t.NameNode.Exists() {
			f.At = diagnostics.Value(t.NameNode)
			f.Fixes = oneFix("Rename the tool to "+wording.Quote(fact.Name), diagnostics.Unsafe, func(plan *jsonedit.Plan) {
				rewrite.RenameTool(plan, t, fact.Name)
			})
		}
		p.Report(f)
	}
	for _, key := range fact.Required {
		if !t.Node.Has(key) && !tooldoc.StandIn(t.Node, key).Exists() {
			p.Report(diagnostics.Finding{
				At:        diagnostics.LackingIn(t),
				Problem:   t.BuiltinType + " needs " + key,
				Objection: objection,
				Remedy:    "Add it",
			})
		}
	}
	known := slices.Concat(fact.Keys, fact.Required)
	for member := range t.Node.Members() {
		if member != t.Type && (member != t.NameNode || fact.Name == "") && !slices.Contains(known, member.Key()) {
			reportUnknownKey(p, t, member, known, t.Shape.Owner.Objects(fact.Verdict))
		}
	}
	checkToolReferences(p, t, objection.Softened())
	if refusal := t.Owner().Listing(provider.BuiltinModel, t.BuiltinType); refusal.Exists() {
		p.Report(diagnostics.Finding{
			At:        diagnostics.Value(t.Type),
			Problem:   "the model " + wording.Quote(p.Doc.Model) + " does not have " + t.BuiltinType,
			Objection: refusal,
			Remedy:    "Use a newer version of the tool",
		})
	}
}

func checkToolReferences(p *diagnostics.Pass, t *tooldoc.Tool, objection provider.Objection) {
	for source := range t.Extra("url_sources").Members() {
		for entry := range source.Get("tools").Elements() {
			if name := entry.Get("name").Or(entry.Get("tool_name")); name.Is(jsontree.String) && p.Doc.ToolNamed(name.Str()) == nil {
				p.Report(diagnostics.Finding{
					At: diagnostics.Value(name), Problem: "url_sources names " + wording.Quote(name.Str()) + ", which is not among the tools",
					Objection: objection, Remedy: "Name a declared tool",
				})
			}
		}
	}
}
