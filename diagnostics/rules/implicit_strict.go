package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "implicit-strict",
		Summary: "A Responses function has optional parameters and does not set strict",
		Why: "OpenAI's Responses API then makes the function strict where it can. Every parameter becomes required, so " +
			"the model fills the optional ones with empty or invented values.",
		Severity:    diagnostics.Warning,
		Checks:      []provider.Check{provider.ImplicitStrict},
		OnlyIfKnown: true,
		Tool:        checkImplicitStrict,
	})
}

func checkImplicitStrict(p *diagnostics.Pass, t *tooldoc.Tool) {
	root, flag := t.Root(), t.Extra("strict")
	isSet := flag.Exists() && !flag.IsNull()
	if isSet || t.Strict || root == nil || t.IsForeign() || t.Profile.Mode.Uncertain {
		return
	}
	if mayBeForRealtime := p.Doc.IsFound && !p.Doc.IsRequest(); mayBeForRealtime {
		return
	}
	if others := root.Get(keyword.AdditionalProperties); others.Exists() && !others.IsFalse() {
		return // an open object cannot be made strict
	}
	if root.Node.IsPartial() || root.Get(keyword.Required).HasUnknown() {
		return
	}
	if optional := optionalProperties(root); optional != nil {
		p.Report(diagnostics.Finding{
			At:      diagnostics.LackingIn(t),
			Problem: "strict is not set",
			Effect:  "OpenAI's Responses API may require even the optional " + wording.Quote(optional[0].Node.Key()),
			Remedy:  `Set "strict": false`,
			Fixes: oneFix("Set strict to false", diagnostics.Unsafe, func(plan *jsonedit.Plan) {
				plan.Set(t.Node, "strict", jsonedit.Raw("false"))
			}),
		})
	}
}
