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
	hasList := func(peer *tooldoc.Schema) bool { return peer.Has(keyword.Required) }
	if !properties.HasChildren() || t.Extra("required").Exists() || anyPeer(root, hasList) {
		return
	}
	parameters := slices.Collect(root.Children(keyword.Properties))
	mayBeNeeded := func(parameter *tooldoc.Schema) bool { return !parameter.Node.HasUnknown() && !saysOptional(parameter) }
	if !slices.ContainsFunc(parameters, mayBeNeeded) {
		return
	}
	f := diagnostics.Finding{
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
	}
	f = blameMisspelling(f, root, keyword.Required)
	if misplaced := misplacedRequired(properties); misplaced.Exists() {
		f.Cause, f.Remedy, f.Fixes = misplaced, "Name the required parameters in a list beside properties", nil
	}
	p.Report(f)
}

// misplacedRequired returns what was written in place of the list: a list inside properties, or a parameter's own flag.
func misplacedRequired(properties jsontree.Node) jsontree.Node {
	if list := properties.Get("required"); list.Is(jsontree.Array) {
		return list
	}
	for parameter := range properties.Members() {
		if flag := parameter.Get("required"); flag.Is(jsontree.Bool) {
			return flag
		}
	}
	return jsontree.Node{}
}

func saysOptional(parameter *tooldoc.Schema) bool {
	return anyPeer(parameter, func(peer *tooldoc.Schema) bool {
		description := strings.ToLower(peer.Get(keyword.Description).Str())
		return peer.Has(keyword.Default) || slices.ContainsFunc([]string{"optional", "default", "omit"}, func(word string) bool {
			return strings.Contains(description, word)
		})
	})
}
