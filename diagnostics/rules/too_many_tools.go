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
		Why:      "OpenAI's Chat API and Gemini cap the tools in a request, and Anthropic caps the deferred ones.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.ToolCount, provider.DeferredCount},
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
	report := func(check provider.Check, count int, noun string) {
		if objection, limit := p.Doc.Profile.Over(check, count); objection.Exists() {
			p.Report(diagnostics.Finding{
				At: diagnostics.Lacking(p.Doc.List), Problem: fmt.Sprintf("The list holds %d %s and the limit is %d", count, noun, limit),
				Objection: objection, Remedy: "Send fewer at a time",
			})
		}
	}
	report(provider.ToolCount, sent, "tools")
	report(provider.DeferredCount, deferred, "deferred tools")
}
