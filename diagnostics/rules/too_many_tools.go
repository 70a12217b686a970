package rules

import (
	"fmt"

	"tooldef/diagnostics"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:     "too-many-tools",
		Summary:  "The list is longer than a provider allows",
		Why:      "OpenAI's Chat API and Gemini cap the tools in a request, Anthropic the deferred ones, and VS Code those of all its servers.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.ToolCount, provider.DeferredCount, provider.ToolsInClient},
		Document: checkToolCount,
	})
}

func checkToolCount(p *diagnostics.Pass) {
	sent, deferred := 0, 0
	for t := range p.Doc.Sent() {
		if t.Kind == tooldoc.Function {
			sent++
		}
		if t.IsDeferred() {
			deferred++
		}
	}
	const remedy = "Send fewer at a time"
	profile, at := p.Doc.Profile, diagnostics.Lacking(p.Doc.List)
	reportCount(p, profile, provider.ToolCount, sent, at, "The list holds %d tools and the limit is %d", remedy)
	reportCount(p, profile, provider.DeferredCount, deferred, at, "The list holds %d deferred tools and the limit is %d", remedy)
	checkToolsInClient(p, sent)
}

// checkToolsInClient reports on the server that takes a client past its cap, and on any that passes it alone.
func checkToolsInClient(p *diagnostics.Pass, own int) {
	others := p.Doc.Options.OtherTools
	objection, limit := p.Doc.Profile.Over(provider.ToolsInClient, own+others)
	if isReportedEarlier := others > limit && own <= limit; !objection.Exists() || isReportedEarlier {
		return
	}
	problem := fmt.Sprintf("The list holds %d tools and a client's limit is %d", own, limit)
	if others > 0 {
		problem = fmt.Sprintf("With these %d the servers have %d tools, and a client's limit is %d", own, own+others, limit)
	}
	p.Report(diagnostics.Finding{
		At:        diagnostics.Lacking(p.Doc.List),
		Problem:   problem,
		Objection: objection,
		Remedy:    "Offer fewer tools, or turn some off in the client",
	})
}
