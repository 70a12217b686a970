package rules

import (
	"slices"
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/shape"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

func init() {
	register(&diagnostics.Rule{
		Name:     "undeclared-tool-choice",
		Summary:  "The tool choice names a tool that is not declared",
		Why:      "The model cannot call a tool that it was not given. This is mostly a tool that was renamed.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.ChoiceUndeclared, provider.ChoiceWithoutFunctions},
		Document: checkChosenTools,
	})
}

func checkChosenTools(p *diagnostics.Pass) {
	if p.Doc.Choice.Node.Exists() && !p.Doc.Tree.Root().IsGuessed() && isFullyKnown(p.Doc.List) {
		checkChosenNames(p)
		checkChosenBuiltin(p)
		checkChoiceHasFunctions(p)
	}
}

func checkChosenNames(p *diagnostics.Pass) {
	doc, inToolset := p.Doc, toolsetNames(p.Doc)
	for i, name := range doc.Choice.Names {
		if doc.ToolNamed(name.Str()) != nil || inToolset[name.Str()] {
			continue
		}
		f := undeclaredChoiceFinding(doc, name)
		if i < maxSuggestions {
			if meant := wording.Nearest(name.Str(), doc.Names()); meant != "" {
				safety := nearMissSafety(name.Str(), meant, doc.Names(), len(doc.Choice.Names))
				f.Remedy, f.Fixes = didYouMean(meant), noSaferThan(safety, correctStringFix(name, meant))
			}
		}
		p.Report(f)
	}
}

func undeclaredChoiceFinding(doc *tooldoc.Document, name jsontree.Node) diagnostics.Finding {
	objection := doc.Profile.On(provider.ChoiceUndeclared)
	if doc.Request.Has("prompt") {
		objection = objection.Softened() // a stored prompt has tools of its own
	}
	return diagnostics.Finding{
		At:        diagnostics.Value(name),
		Problem:   "The tool choice names " + wording.Quote(name.Str()) + ", which is not among the tools",
		Objection: objection,
		Effect:    "the model cannot call it",
		Remedy:    "Name a declared tool",
	}
}

// checkChosenBuiltin judges a choice such as {"type": "file_search"}.
func checkChosenBuiltin(p *diagnostics.Pass) {
	doc := p.Doc
	chosen := doc.Choice.Node.Get("type").If(jsontree.String)
	isAboutFunctions := doc.Choice.Mode != shape.ChoiceUnknown || slices.Contains([]string{"function", "custom", "allowed_tools"}, chosen.Str())
	if !doc.Shape.Choice.TakesBuiltins || !chosen.Exists() || isAboutFunctions {
		return
	}
	label := doc.Choice.Node.Get("server_label")
	isChosen := func(t tooldoc.Tool) bool {
		fitsLabel := !label.Exists() || t.Extra("server_label").Str() == label.Str()
		return fitsLabel && isSameBuiltin(t.BuiltinType, chosen.Str())
	}
	if !slices.ContainsFunc(doc.Tools, isChosen) {
		p.Report(undeclaredChoiceFinding(doc, label.Or(chosen)))
	}
}

// isSameBuiltin takes a type's versions for one tool: web_search_preview chooses web_search too.
func isSameBuiltin(declared, chosen string) bool {
	declared, _, _ = strings.Cut(declared, "_")
	chosen, _, _ = strings.Cut(chosen, "_")
	return declared != "" && declared == chosen
}

func checkChoiceHasFunctions(p *diagnostics.Pass) {
	doc := p.Doc
	objection := doc.Owner.On(provider.ChoiceWithoutFunctions)
	if !objection.Exists() || slices.Contains(kindsSent(doc), functionKind) {
		return
	}
	// With this setting the choice also governs the built-in tools.
	if isOff(setting(doc, "toolConfig.includeServerSideToolInvocations")) {
		p.Report(diagnostics.Finding{
			At:        diagnostics.Key(doc.Choice.Node),
			Problem:   "The request has a tool choice but no function",
			Objection: objection,
			Remedy:    "Remove the choice",
			Fixes:     removeFix("Remove the tool choice", diagnostics.Manual, doc.Choice.Node),
		})
	}
}
