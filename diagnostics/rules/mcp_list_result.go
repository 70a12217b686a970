package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/provider"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "mcp-list-result",
		Summary: "A tools/list result has a malformed key beside its tools",
		Why: "Revision 2026-07-28 of MCP adds resultType, ttlMs and cacheScope. Their absence is fine, since " +
			"2025-11-25 lacks them.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.ListResult},
		Document: checkListResult,
	})
}

func checkListResult(p *diagnostics.Pass) {
	objection := p.Doc.Owner.On(provider.ListResult)
	if !objection.Exists() {
		return
	}
	fields := p.Doc.Shape.Field("result").Get("properties")
	for member := range p.Doc.Request.Members() {
		for _, f := range violationFindings(p, fields.Get(member.Key()), member) {
			f.Objection = objection
			p.Report(f)
		}
	}
}
