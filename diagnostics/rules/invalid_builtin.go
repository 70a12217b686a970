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
		Why: "Each built-in tool has its own keys, of which some are required. Anthropic's also have a fixed name, and " +
			"no description or schema. Each model takes only some versions, and only an advisor that is at least as capable.",
		Severity: diagnostics.Warning,
		Checks: []provider.Check{
			provider.BuiltinTool, provider.AlternativeKeys, provider.BuiltinModel, provider.AdvisorModel, provider.ReservedNamespace,
			provider.Country,
		},
		Tool: checkBuiltin,
	})
}

func checkBuiltin(p *diagnostics.Pass, t *tooldoc.Tool) {
	if t.Kind != tooldoc.Builtin || t.Owner() == nil {
		return
	}
	fact := t.Shape.Builtin(t.BuiltinType)
	if fact == nil {
		return
	}
	checkBuiltinName(p, t, fact.Name)
	checkRequiredKeys(p, t, fact)
	checkAlternativeKeys(p, t)
	known := slices.Concat(fact.Keys, fact.Required)
	for member := range t.Node.Members() {
		isFixedName := member == t.NameNode && fact.Name != ""
		if member != t.Type && !isFixedName && !slices.Contains(known, member.Key()) {
			reportUnknownKey(p, t, member, known, t.Shape.Owner.Objects(fact.Verdict))
		}
	}
	checkToolReferences(p, t, t.Owner().On(provider.FieldValue).Softened())
	checkBuiltinModel(p, t)
	checkAdvisor(p, t)
	checkCountry(p, t)
	checkNamespaceName(p, t)
}

func checkBuiltinName(p *diagnostics.Pass, t *tooldoc.Tool, name string) {
	if name == "" || t.NameNode.Str() == name {
		return
	}
	f := diagnostics.Finding{
		At:        diagnostics.LackingIn(t),
		Problem:   t.BuiltinType + " must be named " + wording.Quote(name),
		Objection: t.Owner().On(provider.FieldValue),
		Remedy:    "Use that name",
	}
	f.Fixes = oneFix("Set the name to "+wording.Quote(name), diagnostics.Unsafe, func(plan *jsonedit.Plan) {
		plan.InsertAfter(t.Type, jsonedit.String(name).Named("name"))
	})
	if t.NameNode.Exists() {
		f.At = diagnostics.Value(t.NameNode)
		f.Fixes = oneFix("Rename the tool to "+wording.Quote(name), diagnostics.Unsafe, func(plan *jsonedit.Plan) {
			rewrite.RenameTool(plan, t, name)
		})
	}
	p.Report(f)
}

func checkRequiredKeys(p *diagnostics.Pass, t *tooldoc.Tool, builtin *provider.Fact) {
	for _, key := range builtin.Required {
		if !t.Node.Has(key) {
			p.Report(diagnostics.Finding{
				At:        diagnostics.LackingIn(t),
				Problem:   t.BuiltinType + " needs " + key,
				Objection: t.Owner().On(provider.FieldValue),
				Remedy:    "Add it",
				Cause:     tooldoc.StandIn(t.Node, key),
			})
		}
	}
}

func checkAlternativeKeys(p *diagnostics.Pass, t *tooldoc.Tool) {
	fact, objection := t.Owner().Deciding(provider.AlternativeKeys, factLists(t.BuiltinType))
	if fact == nil {
		return
	}
	given := slices.DeleteFunc(slices.Clone(fact.Keys), func(key string) bool { return isOff(t.Node.Get(key)) })
	f := diagnostics.Finding{At: diagnostics.LackingIn(t), Objection: objection}
	switch len(given) {
	case 0:
		f.Problem, f.Remedy = t.BuiltinType+" needs "+wording.List(fact.Keys, "or"), "Add one"
	case 1:
		return
	default:
		f.Problem, f.Remedy = "it has "+wording.List(given, "and"), "Keep one"
	}
	p.Report(f)
}

func checkCountry(p *diagnostics.Pass, t *tooldoc.Tool) {
	country := t.Extra("user_location").Get("country")
	if objection := t.Owner().Listing(provider.Country, country.Str()); objection.Exists() {
		p.Report(diagnostics.Finding{
			At:        diagnostics.Value(country),
			Problem:   "web search has lacked the country " + wording.Quote(country.Str()),
			Objection: objection,
			Remedy:    "Leave the country out",
			Fixes:     removeKeyFix(country),
		})
	}
}

func checkToolReferences(p *diagnostics.Pass, t *tooldoc.Tool, objection provider.Objection) {
	for source := range t.Extra("url_sources").Members() {
		for entry := range source.Get("tools").Elements() {
			if name := entry.Get("name").Or(entry.Get("tool_name")); name.Is(jsontree.String) && p.Doc.ToolNamed(name.Str()) == nil {
				p.Report(diagnostics.Finding{
					At:        diagnostics.Value(name),
					Problem:   "url_sources names " + wording.Quote(name.Str()) + ", which is not among the tools",
					Objection: objection,
					Remedy:    "Name a declared tool",
				})
			}
		}
	}
}

func checkNamespaceName(p *diagnostics.Pass, t *tooldoc.Tool) {
	if objection := t.Owner().Listing(provider.ReservedNamespace, t.Name); objection.Exists() && t.BuiltinType == "namespace" {
		p.Report(diagnostics.Finding{
			At:        diagnostics.Value(t.NameNode),
			Problem:   "the provider's own tools have this namespace",
			Objection: objection,
			Remedy:    "Rename it",
		})
	}
}
