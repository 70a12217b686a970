package rules

import (
	"slices"
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "caller-conflict",
		Summary: "A tool that code may call uses something that programmatic calls lack",
		Why: "A tool with a code execution caller cannot have a recursive schema, and is documented not to work with " +
			"strict or with disable_parallel_tool_use.",
		Severity:    diagnostics.Warning,
		Checks:      []provider.Check{provider.CallerRecursion, provider.CallerConflict},
		OnlyIfKnown: true,
		Tool:        checkCallers,
	})
}

func checkCallers(p *diagnostics.Pass, t *tooldoc.Tool) {
	owner := t.Owner()
	for caller := range t.Extra("allowed_callers").Elements() {
		if owner == nil || !owner.Knows(provider.CallerConflict) || t.Kind != tooldoc.Function ||
			!strings.HasPrefix(caller.Str(), "code_execution") {
			continue
		}
		f := diagnostics.Finding{At: diagnostics.Value(caller), Objection: owner.On(provider.CallerConflict), Remedy: "Remove one of the two"}
		switch {
		case slices.ContainsFunc(t.Refs, func(ref tooldoc.Ref) bool { return ref.Recursive }):
			f.Problem, f.Objection = "code may call it, but its schema is recursive", owner.On(provider.CallerRecursion)
		case t.Strict:
			f.Problem = "code may call it, but it is strict"
		case p.Doc.Choice.Node.Get("disable_parallel_tool_use").IsTrue():
			f.Problem = "code may call it, but tool_choice has disable_parallel_tool_use"
		default:
			return
		}
		p.Report(f)
		return
	}
}
