package rules

import (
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
		Name:     "missing-items",
		Summary:  "An array does not say what it holds",
		Why:      "OpenAI and Gemini refuse an array without items. Anthropic takes it, and the model guesses.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.ArrayItems},
		OnTypes:  keyword.Array,
		Consults: keyword.SetOf(keyword.Type, keyword.Unknown) | keyword.Peers,
		Schema:   checkMissingItems,
	})
}

func checkMissingItems(p *diagnostics.Pass, s *tooldoc.Schema) {
	if s.Has(keyword.Items) || s.IsRoot() {
		return
	}
	objection := s.Tool.Profile.On(provider.ArrayItems)
	describesElements := func(peer *tooldoc.Schema) bool {
		return peer.HasAny(keyword.SetOf(keyword.Items, keyword.PrefixItems, keyword.Enum, keyword.Const))
	}
	if anyPeer(s, describesElements) {
		objection = objection.Softened()
		if !objection.Exists() {
			return
		}
	}
	f := diagnostics.Finding{
		At:        diagnostics.Lacking(s.Node),
		Problem:   "the array has no items",
		Objection: objection,
		Effect:    "the model must guess what it holds",
		Remedy:    "Add items with the type of its elements",
		Fixes:     func() []diagnostics.Fix { return addItemsFixes(s, objection) },
	}
	if s.Types == keyword.Array && s.Has(keyword.Properties) {
		f.Cause, f.Remedy, f.Fixes = s.Get(keyword.Properties), "Move its properties into items", nil
	}
	p.Report(blameMisspelling(f, s, keyword.Items))
}

func addItemsFixes(s *tooldoc.Schema, objection provider.Objection) (choices []diagnostics.Fix) {
	addItems := func(title string, safety diagnostics.Safety, items jsonedit.Value) diagnostics.Fix {
		return diagnostics.Fix{Title: title, Safety: safety, Change: func(plan *jsonedit.Plan) { plan.Set(s.Node, "items", items) }}
	}
	first := s.Get(keyword.PrefixItems).First().If(jsontree.Object)
	if first.Exists() && rewrite.IsUniformTuple(s) {
		return append(choices, addItems("Add items like the first of prefixItems", diagnostics.Unsafe, jsonedit.Copy(first)))
	}
	if objection.Exists() && !s.Tool.Profile.Knows(provider.Untyped) {
		choices = append(choices, addItems("Add empty items (allows any element)", diagnostics.IfRefused, jsonedit.Object()))
	}
	if first.Exists() {
		return append(choices, addItems("Add items like the first of prefixItems", diagnostics.Manual, jsonedit.Copy(first)))
	}
	guess := addItems("Add items (an array of strings)", diagnostics.Manual, jsonedit.Object(rewrite.TypeName(s.Tool, "string").Named("type")))
	guess.Cursor = "string"
	return append(choices, guess)
}
