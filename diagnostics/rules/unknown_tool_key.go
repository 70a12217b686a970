package rules

import (
	"slices"

	"tooldef/diagnostics"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "unknown-tool-key",
		Summary: "A tool has a key that its provider does not know",
		Why: "Anthropic and Gemini refuse any extra key, even a comment. That is an error in a request or where the shape is " +
			"pinned, and a warning in a plain list, since apps strip their own keys. For other providers only a likely slip is flagged.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.ToolKeys},
		Tool:     checkToolKeys,
	})
}

func checkToolKeys(p *diagnostics.Pass, t *tooldoc.Tool) {
	owner := t.Owner()
	if t.Kind != tooldoc.Function || t.IsForeign() {
		return
	}
	if t.IsWrapped() {
		checkKeysOutside(p, t)
	}
	if !t.HasExtras {
		return
	}
	known, objection := []string{"name", "description"}, provider.Objection{}
	if owner != nil {
		known, objection = owner.Fact(provider.ToolKeys).Keys, owner.On(provider.ToolKeys)
	}
	flattened, forName := isFlattened(t), tooldoc.StandIn(t.Node, "name")
	for member := range t.Node.Members() {
		isFlattenedKeyword := flattened && belongsInSchema(member)
		isSchema := member == t.SchemaMember || isFlattenedKeyword
		isName := t.Name == "" && member == forName
		if !isSchema && !isName && !slices.Contains(known, t.Shape.Key(member.Key())) {
			reportUnknownKey(p, t, member, known, objection)
		}
	}
	checkAnnotationKeys(p, t)
}

func checkAnnotationKeys(p *diagnostics.Pass, t *tooldoc.Tool) {
	for hint := range t.Extra("annotations").Members() {
		hints := t.Shape.Field("annotations").Get("properties")
		if meant := wording.Nearest(hint.Key(), hints.Keys()); meant != "" && !hint.Parent().Has(meant) {
			p.Report(diagnostics.Finding{
				At:      diagnostics.Key(hint),
				Problem: wording.Quote(hint.Key()) + " is not one of MCP's annotations",
				Effect:  "clients ignore it",
				Remedy:  didYouMean(meant),
				Fixes:   renameKeyFix(hint, meant),
			})
		}
	}
}

// checkKeysOutside finds what a misplaced brace has left beside the wrapper.
func checkKeysOutside(p *diagnostics.Pass, t *tooldoc.Tool) {
	for member := range t.Entry.Members() {
		key := member.Key()
		belongsInside := key == "strict" || key == "description" || key == t.Shape.SchemaKey
		if !belongsInside || t.Node.Has(key) {
			continue
		}
		fix := moveFix("Move "+key+" into "+t.Node.Key(), member, t.Node)
		if key == "strict" {
			fix = manualOnly(fix) // it brings the strict rules with it
		}
		p.Report(diagnostics.Finding{
			At:      diagnostics.Key(member),
			Problem: key + " stands outside " + t.Node.Key(),
			Effect:  "it has no effect",
			Remedy:  "Move it beside the name",
			Fixes:   fix,
		})
	}
}

func reportUnknownKey(p *diagnostics.Pass, t *tooldoc.Tool, member jsontree.Node, known []string, objection provider.Objection) {
	key := member.Key()
	f := diagnostics.Finding{
		At:        diagnostics.Key(member),
		Problem:   wording.Quote(key) + " is not a key of this tool",
		Objection: objection,
		Effect:    "it has no effect",
		Remedy:    "Remove it",
		Fixes:     removeKeyFix(member),
	}
	meant := wording.Nearest(key, slices.Values(known))
	if tooldoc.IsSlipFor(key, "description") && t.Kind == tooldoc.Function {
		meant = "description"
	}
	isOtherBuiltinsKey := t.Kind == tooldoc.Builtin && t.Shape.Field(key).Exists()
	// In a found file a key that merely resembles one of the provider's, such as deferLoading, is likely the app's own.
	mayBeAppsOwn := p.Doc.IsFound && p.Doc.Certainty <= tooldoc.ProviderTools && meant != "description"
	switch root := t.Root(); {
	case meant != "" && !t.Node.Has(meant) && !member.IsNull() && !mayBeAppsOwn:
		f.Remedy, f.Fixes = didYouMean(meant), joinFixes(renameKeyFix(member, meant), f.Fixes)
	case root != nil && belongsInSchema(member) && keyword.Lookup(key).AppliesTo() == keyword.Object:
		f.Problem, f.Remedy = key+" stands on the tool, outside its schema", "Move it into the schema"
		f.Fixes = joinFixes(moveFix("Move "+key+" into the schema", member, root.Node), f.Fixes)
	case !objection.Exists(), p.Doc.Certainty <= tooldoc.Lookalike, mayBeAppsOwn:
		return
	case p.Doc.Certainty == tooldoc.ProviderTools && !isOtherBuiltinsKey:
		f.Objection, f.Remedy = objection.Softened(), "Remove it, unless your code does so before it sends the tool"
	}
	p.Report(f)
}
