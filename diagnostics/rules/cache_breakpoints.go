package rules

import (
	"fmt"

	"tooldef/diagnostics"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "cache-breakpoints",
		Summary: "A request has too many cache breakpoints, or has them in the wrong order",
		Why: "A request may hold four, across tools, system, messages and its own cache_control, with the 1h " +
			"ones first. One on the last tool caches the whole list.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.CacheBreakpoints, provider.CacheOrder},
		Document: checkCacheBreakpoints,
	})
}

func checkCacheBreakpoints(p *diagnostics.Pass) {
	profile := p.Doc.Owner
	if p.Doc.Shape.Cache.IsEntry {
		profile = p.Doc.Profile // Bedrock hands the markers on to the model's own provider
	}
	if !profile.Knows(provider.CacheBreakpoints) {
		return
	}
	marks, inTools := cacheMarks(p.Doc)
	if inTools == 0 {
		return
	}
	if objection, limit := profile.Over(provider.CacheBreakpoints, len(marks)); objection.Exists() {
		f := diagnostics.Finding{
			At:        diagnostics.Key(marks[min(limit, inTools-1)]),
			Problem:   fmt.Sprintf("the request has %d cache breakpoints and the limit is %d", len(marks), limit),
			Objection: objection,
			Remedy:    "Among the tools keep only the last, which covers those before it",
		}
		if inTools > 1 && !p.Doc.Shape.Cache.IsEntry {
			f.Fixes = removeAllFix("Keep only the last cache_control among the tools", diagnostics.Unsafe, marks[:inTools-1])
		}
		p.Report(f)
	}
	checkCacheOrder(p, profile, marks)
}

func checkCacheOrder(p *diagnostics.Pass, profile *provider.Profile, marks []jsontree.Node) {
	sawShort := false
	for _, mark := range marks {
		if ttl := mark.Get("ttl"); ttl.Str() != "1h" {
			sawShort = true
		} else if sawShort {
			p.Report(diagnostics.Finding{
				At:        diagnostics.Value(ttl),
				Problem:   "a 1h cache breakpoint follows a 5m one",
				Objection: profile.On(provider.CacheOrder),
				Remedy:    "Put the longer lifetimes first",
				Fixes:     manualOnly(correctStringFix(ttl, "5m")),
			})
		}
	}
}

// cacheMarks returns the request's breakpoints in prompt order, and how many of them are on tools.
func cacheMarks(doc *tooldoc.Document) (marks []jsontree.Node, inTools int) {
	isLastMarked := false
	add := func(holder jsontree.Node) {
		mark := holder.Get(doc.Shape.Cache.Key)
		isLastMarked = mark.Is(jsontree.Object)
		if isLastMarked {
			marks = append(marks, mark)
		}
	}
	for t := range doc.Sent() {
		if t.HasExtras {
			add(t.Entry)
		}
	}
	inTools = len(marks)
	for block := range doc.Request.Get("system").Elements() {
		add(block)
	}
	endsInText := true
	for message := range doc.Request.Get("messages").Elements() {
		endsInText = message.Get("content").Is(jsontree.String)
		for block := range message.Get("content").Elements() {
			add(block)
		}
	}
	// The request's own marker goes on the last block, where it adds nothing to one that is there.
	if endsInText || !isLastMarked {
		add(doc.Request)
	}
	return marks, inTools
}
