package rules

import (
	"slices"
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/rewrite"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "missing-required",
		Summary: "A tool has parameters but no required list",
		Why: "Every parameter is then optional. If that is meant, an empty list says so, as does a default or " +
			"the word optional on each parameter.",
		Severity: diagnostics.Hint,
		Tool:     checkMissingRequired,
	})
}

func checkMissingRequired(p *diagnostics.Pass, t *tooldoc.Tool) {
	root := t.Root()
	if root == nil || root.Has(keyword.Required) || t.Profile.Knows(provider.OptionalProperty) {
		return
	}
	properties := root.Get(keyword.Properties).If(jsontree.Object)
	hasMisplacedList := t.Extra("required").Exists() || properties.Get("required").Is(jsontree.Array)
	hasList := func(peer *tooldoc.Schema) bool { return peer.Has(keyword.Required) }
	if !properties.HasChildren() || hasMisplacedList || anyPeer(root, hasList) {
		return
	}
	parameters := slices.Collect(root.Children(keyword.Properties))
	hasOwnFlag := func(parameter *tooldoc.Schema) bool { return parameter.Get(keyword.Required).Is(jsontree.Bool) }
	mayBeNeeded := func(parameter *tooldoc.Schema) bool { return !parameter.Node.HasUnknown() && !saysOptional(parameter) }
	if slices.ContainsFunc(parameters, hasOwnFlag) {
		return // invalid-required reports it
	}
	if !slices.ContainsFunc(parameters, mayBeNeeded) {
		return
	}
	p.Report(blameMisspelling(diagnostics.Finding{
		At:      diagnostics.Lacking(root.Node),
		Problem: "there is no required list",
		Effect:  "the model may leave out any parameter",
		Remedy:  "List those that the tool needs, or write an empty list",
		Fixes: joinFixes(
			oneFix("Add an empty required list", diagnostics.OnRequest, func(plan *jsonedit.Plan) { rewrite.MakeRequired(plan, root) }),
			oneFix("Make every parameter required", diagnostics.Manual, func(plan *jsonedit.Plan) {
				rewrite.MakeRequired(plan, root, slices.Collect(properties.Keys())...)
			}),
		),
	}, root, keyword.Required))
}

func saysOptional(parameter *tooldoc.Schema) bool {
	return anyPeer(parameter, func(peer *tooldoc.Schema) bool {
		description := strings.ToLower(peer.Get(keyword.Description).Str())
		return peer.Has(keyword.Default) || slices.ContainsFunc([]string{"optional", "default", "omit"}, func(word string) bool {
			return strings.Contains(description, word)
		})
	})
}
