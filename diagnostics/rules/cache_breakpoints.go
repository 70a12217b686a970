package rules

import (
	"fmt"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "cache-breakpoints",
		Summary: "A request has too many cache breakpoints, or has them in the wrong order",
		Why: "A request may hold four, across tools, system and messages, with the 1h ones first. One on the last tool " +
			"caches the whole list.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.CacheBreakpoints, provider.CacheOrder},
		Document: checkCacheBreakpoints,
	})
}

func checkCacheBreakpoints(p *diagnostics.Pass) {
	owner := p.Doc.Owner
	if !owner.Knows(provider.CacheBreakpoints) {
		return
	}
	marks, inTools := cacheMarks(p.Doc)
	if inTools == 0 {
		return
	}
	if objection, limit := owner.Over(provider.CacheBreakpoints, len(marks)); objection.Exists() {
		f := diagnostics.Finding{
			At:        diagnostics.Key(marks[min(limit, inTools-1)]),
			Problem:   fmt.Sprintf("the request has %d cache breakpoints and the limit is %d", len(marks), limit),
			Objection: objection, Remedy: "Among the tools keep only the last, which covers those before it",
		}
		if inTools > 1 {
			f.Fixes = oneFix("Keep only the last cache_control among the tools", diagnostics.Unsafe, func(plan *jsonedit.Plan) {
				for _, mark := range marks[:inTools-1] {
					plan.Remove(mark)
				}
			})
		}
		p.Report(f)
	}
	sawShort := false
	for _, mark := range marks {
		if ttl := mark.Get("ttl"); ttl.Str() != "1h" {
			sawShort = true
		} else if sawShort {
			p.Report(diagnostics.Finding{
				At: diagnostics.Value(ttl), Problem: "a 1h cache breakpoint follows a 5m one", Objection: owner.On(provider.CacheOrder),
				Remedy: "Put the longer lifetimes first", Fixes: byHand(correction(ttl, "5m")),
			})
		}
	}
}

// cacheMarks returns the request's breakpoints in prompt order, and how many of them are on tools.
func cacheMarks(doc *tooldoc.Document) (marks []jsontree.Node, inTools int) {
	add := func(mark jsontree.Node) {
		if mark.Is(jsontree.Object) {
			marks = append(marks, mark)
		}
	}
	for t := range doc.Sent() {
		add(t.Extra("cache_control"))
	}
	inTools = len(marks)
	for block := range doc.Request.Get("system").Elements() {
		add(block.Get("cache_control"))
	}
	for message := range doc.Request.Get("messages").Elements() {
		for block := range message.Get("content").Elements() {
			add(block.Get("cache_control"))
		}
	}
	return marks, inTools
}
