package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/shape"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "forced-tool-choice",
		Summary: "The tool choice forces a call that cannot be forced",
		Why: "Anthropic cannot force a call with extended thinking enabled, on its newest models, with max_tokens 0, " +
			"or to a tool that only code may call or that is part of a toolset. On Bedrock, Llama cannot be forced at all.",
		Severity: diagnostics.Warning,
		Checks: []provider.Check{
			provider.ChoiceThinking, provider.ChoiceModel, provider.NamedChoiceModel, provider.ChoiceNoTokens, provider.ChoiceUncallable,
		},
		Document: checkForcedChoice,
	})
}

func checkForcedChoice(p *diagnostics.Pass) {
	doc := p.Doc
	choice, profile := doc.Choice, doc.Profile
	if !choice.Forces() {
		return
	}
	f := diagnostics.Finding{At: diagnostics.Lacking(choice.Node), Remedy: "Use auto, and ask for the tool in the prompt"}
	if auto, ok := doc.Shape.SpellChoice(shape.ChoiceAuto, ""); ok {
		f.Fixes = replaceFix("Let the model decide (auto)", diagnostics.IfRefused, choice.Node, auto)
	}
	modelSettings := doc.Request.Get("additionalModelRequestFields").Or(doc.Request) // Bedrock keeps them apart
	switch tokens := doc.Request.Get("max_tokens"); {
	case modelSettings.Get("thinking").Get("type").Str() == "enabled":
		f.Problem, f.Objection = "tool_choice forces a call while thinking is enabled", profile.On(provider.ChoiceThinking)
	case tokens.Is(jsontree.Number) && tokens.Float() == 0:
		f.Problem, f.Objection = "tool_choice forces a call while max_tokens is 0", profile.On(provider.ChoiceNoTokens)
	case choice.Mode == shape.ChoiceNamed && !isCallable(doc, choice.Names[0].Str()):
		f.At = diagnostics.Value(choice.Names[0])
		f.Problem = "tool_choice names a tool that cannot be called directly"
		f.Objection = profile.On(provider.ChoiceUncallable)
	case choice.Mode == shape.ChoiceNamed && profile.Knows(provider.NamedChoiceModel):
		f.Problem = "tool_choice names a tool, which the model " + wording.Quote(doc.Model) + " does not support"
		f.Objection = profile.On(provider.NamedChoiceModel)
	default:
		f.Problem = "tool_choice forces a call, which the model " + wording.Quote(doc.Model) + " does not support"
		f.Objection = profile.On(provider.ChoiceModel)
	}
	if f.Objection.Exists() {
		p.Report(f)
	}
}

func isCallable(doc *tooldoc.Document, name string) bool {
	t := doc.ToolNamed(name)
	if t == nil {
		return !toolsetNames(doc)[name]
	}
	callers := t.Extra("allowed_callers").If(jsontree.Array)
	return !callers.HasChildren() || callers.Lists("direct")
}
