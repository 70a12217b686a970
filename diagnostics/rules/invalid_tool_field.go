package rules

import (
	"slices"

	"tooldef/diagnostics"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "invalid-tool-field",
		Summary: "A key of a tool has a value that its provider does not take",
		Why: "This covers the description, strict, cache_control, allowed_callers, MCP's annotations and icons, and " +
			"the settings of built-in tools.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.FieldValue, provider.NullField, provider.StrictModel},
		Tool:     checkToolFields,
	})
}

func checkToolFields(p *diagnostics.Pass, t *tooldoc.Tool) {
	owner := t.Owner()
	isPlainFunction := t.Kind == tooldoc.Function && !t.HasExtras && t.Description.Is(jsontree.String)
	if owner == nil || isPlainFunction {
		return
	}
	checkStrictModel(p, t)
	known := knownFields(t)
	for member := range t.Node.Members() {
		hasOwnRule := member == t.NameNode || member == t.Type || member == t.SchemaMember
		isJudgedElsewhere := t.Kind == tooldoc.Function && hasOwnRule
		if isJudgedElsewhere || !slices.Contains(known, t.Shape.Key(member.Key())) {
			continue
		}
		for _, f := range violationFindings(p, t.Shape.FieldOf(t.BuiltinType, member.Key()), member) {
			f.Objection = owner.On(provider.FieldValue)
			if f.At.Node.IsNull() && t.Kind == tooldoc.Builtin && owner.Knows(provider.NullField) {
				f.Objection = owner.On(provider.NullField)
			}
			if member.IsNull() && p.Doc.Certainty == tooldoc.ProviderTools {
				f.Objection = f.Objection.Softened() // how an SDK's object is saved; it leaves nulls out when it sends
			}
			p.Report(f)
		}
	}
}

func knownFields(t *tooldoc.Tool) []string {
	if t.Kind == tooldoc.Function {
		return t.Owner().Fact(provider.ToolKeys).Keys
	}
	builtin := t.Shape.Builtin(t.BuiltinType)
	switch {
	case builtin == nil:
		return nil
	case t.Shape.KeyedBuiltins:
		return builtin.Values
	}
	return slices.Concat(builtin.Keys, builtin.Required)
}

func checkStrictModel(p *diagnostics.Pass, t *tooldoc.Tool) {
	flag := t.Extra("strict")
	if objection := t.Owner().On(provider.StrictModel); flag.IsTrue() && objection.Exists() {
		p.Report(diagnostics.Finding{
			At:        diagnostics.Key(flag),
			Problem:   "the model " + wording.Quote(p.Doc.Model) + " has no strict tools",
			Objection: objection,
			Remedy:    "Remove strict, or use another model",
			Fixes:     removeFix("Remove strict (calls may then break the schema)", diagnostics.Manual, flag),
		})
	}
}
