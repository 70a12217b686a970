package rules

import (
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "invalid-deferral",
		Summary: "A tool is deferred that must stay loaded",
		Why: "At least one tool must be loaded, the search tool above all. A deferred tool is not in the prompt, so it " +
			"cannot hold a cache breakpoint.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.AllDeferred, provider.DeferredCache},
		Document: checkDeferral,
	})
}

func checkDeferral(p *diagnostics.Pass) {
	owner := p.Doc.Owner
	if !owner.Knows(provider.AllDeferred) {
		return
	}
	var first, search jsontree.Node
	hasLoaded := false
	for t := range p.Doc.Sent() {
		if !t.IsDeferred() {
			hasLoaded = true
			continue
		}
		flag := t.Extra("defer_loading")
		first = first.Or(flag)
		if strings.HasPrefix(t.BuiltinType, "tool_search_tool") {
			search = flag
		}
		if mark := t.Extra("cache_control"); mark.Is(jsontree.Object) {
			p.Report(diagnostics.Finding{
				At: diagnostics.Key(mark), Problem: "a deferred tool has cache_control", Objection: owner.On(provider.DeferredCache),
				Remedy: "Put the breakpoint on the last loaded tool", Fixes: removal(`Remove "cache_control"`, diagnostics.IfRefused, mark),
			})
		}
	}
	f := diagnostics.Finding{
		At:     diagnostics.Key(search.Or(first)),
		Remedy: "Keep it loaded",
		Fixes:  removal("Load this tool", diagnostics.Unsafe, search.Or(first)),
	}
	switch {
	case first.Exists() && !hasLoaded && p.Doc.List.Exists():
		f.Problem = "every tool is deferred"
		f.Objection = owner.On(provider.AllDeferred)
		f.Remedy = "Keep at least one loaded, such as a tool search"
	case search.Exists():
		f.Problem, f.Effect = "the search tool itself is deferred", "the model cannot find the other deferred tools"
	default:
		return
	}
	p.Report(f)
}
