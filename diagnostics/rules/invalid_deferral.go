package rules

import (
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "invalid-deferral",
		Summary: "A tool is deferred that must stay loaded, or that nothing can find",
		Why: "At least one tool must be loaded, the search tool above all. A deferred tool is not in the prompt, so it " +
			"cannot hold a cache breakpoint. OpenAI wants deferred tools and tool_search together or not at all.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.AllDeferred, provider.DeferredCache, provider.DeferredWithoutSearch, provider.SearchWithoutDeferred},
		Document: checkDeferral,
	})
}

func checkDeferral(p *diagnostics.Pass) {
	checkLoadedTools(p)
	checkToolSearch(p)
}

func checkLoadedTools(p *diagnostics.Pass) {
	owner := p.Doc.Owner
	if !owner.Knows(provider.AllDeferred) {
		return
	}
	var firstFlag, searchFlag jsontree.Node // the defer_loading of the first deferred tool, and of the search tool
	hasLoaded := false
	for t := range p.Doc.Sent() {
		if !t.IsDeferred() {
			hasLoaded = true
			continue
		}
		flag := t.Extra("defer_loading")
		firstFlag = firstFlag.Or(flag)
		if strings.HasPrefix(t.BuiltinType, "tool_search_tool") {
			searchFlag = flag
		}
		checkDeferredCache(p, t)
	}
	flag, safety := searchFlag, diagnostics.Unsafe
	if !searchFlag.Exists() {
		flag, safety = firstFlag, diagnostics.Manual // any of the tools could be the one to load
	}
	f := diagnostics.Finding{At: diagnostics.Key(flag), Remedy: "Keep it loaded", Fixes: removeFix("Load this tool", safety, flag)}
	switch {
	case firstFlag.Exists() && !hasLoaded && p.Doc.List.Exists():
		f.Problem = "every tool is deferred"
		f.Objection = owner.On(provider.AllDeferred)
		f.Remedy = "Keep at least one loaded, such as a tool search"
	case searchFlag.Exists():
		f.Problem, f.Effect = "the search tool itself is deferred", "the model cannot find the other deferred tools"
	default:
		return
	}
	p.Report(f)
}

func checkDeferredCache(p *diagnostics.Pass, t *tooldoc.Tool) {
	if mark := t.Extra("cache_control"); mark.Is(jsontree.Object) {
		p.Report(diagnostics.Finding{
			At:        diagnostics.Key(mark),
			Problem:   "a deferred tool has cache_control",
			Objection: p.Doc.Owner.On(provider.DeferredCache),
			Remedy:    "Put the breakpoint on the last loaded tool",
			Fixes:     removeFix(`Remove "cache_control"`, diagnostics.IfRefused, mark),
		})
	}
}

func checkToolSearch(p *diagnostics.Pass) {
	doc := p.Doc
	fact := doc.Owner.Fact(provider.DeferredWithoutSearch)
	mayBeNamespace := doc.Request.Has("name") && !doc.IsRequest()
	if fact == nil || mayBeNamespace || !isFullyKnown(doc.List.If(jsontree.Array)) {
		return
	}
	var search *tooldoc.Tool
	var flag jsontree.Node
	hasDeferred := false
	for i := range doc.Tools {
		t := &doc.Tools[i]
		hasDeferred = hasDeferred || t.IsDeferred()
		if t.BuiltinType == fact.Name {
			search = t
		} else if t.IsDeferred() && doc.List.Contains(t.Entry) {
			flag = flag.Or(t.Extra("defer_loading"))
		}
	}
	switch {
	case flag.Exists() && search == nil:
		reportMissingSearch(p, flag, fact.Name)
	case search != nil && !hasDeferred && search.Extra("execution").Str() != "client":
		reportUnusedSearch(p, search)
	}
}

func reportMissingSearch(p *diagnostics.Pass, flag jsontree.Node, searchType string) {
	objection := p.Doc.Owner.On(provider.DeferredWithoutSearch)
	if !p.Doc.Request.Exists() {
		objection = objection.Softened() // a program may add the search to a bare list
	}
	p.Report(diagnostics.Finding{
		At:        diagnostics.Key(flag),
		Problem:   "it is deferred, but the tools have no " + searchType,
		Objection: objection,
		Remedy:    "Add one, or load the tool",
		Fixes: oneFix("Add "+searchType+" to the tools", diagnostics.Manual, func(plan *jsonedit.Plan) {
			plan.Append(p.Doc.List, jsonedit.Object(jsonedit.String(searchType).Named("type")))
		}),
	})
}

func reportUnusedSearch(p *diagnostics.Pass, search *tooldoc.Tool) {
	objection := p.Doc.Owner.On(provider.SearchWithoutDeferred)
	if !isWholeRequest(p.Doc) {
		objection = objection.Softened() // a program may add the deferred tools
	}
	p.Report(diagnostics.Finding{
		At:        diagnostics.LackingIn(search),
		Problem:   "no tool is deferred for " + search.BuiltinType + " to find",
		Objection: objection,
		Remedy:    "Defer a tool, or remove the search",
		Fixes:     removeFix("Remove "+search.BuiltinType, diagnostics.Manual, search.Entry),
	})
}
