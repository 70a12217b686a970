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
		Name:    "invalid-toolset",
		Summary: "A toolset is repeated, misconfigured or names no server",
		Why: "A computer or browser toolset appears once, keeps at least one member, and defers all its members or " +
			"none. Each MCP toolset names its own entry of mcp_servers, and each of those has a toolset.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.ToolsetConfig, provider.ToolsetServer, provider.UnusedServer, provider.ServerCount},
		Document: checkToolsets,
	})
}

func checkToolsets(p *diagnostics.Pass) {
	owner := p.Doc.Owner
	seenTypes, seenServers := map[string]bool{}, map[string]bool{}
	for t := range p.Doc.Sent() {
		if t.Kind != tooldoc.Builtin || t.Owner() == nil {
			continue
		}
		fact, server := toolsetFact(t), t.Extra("mcp_server_name")
		switch {
		case fact != nil && seenTypes[t.BuiltinType]:
			reportRepeatedToolset(p, t, provider.ToolsetConfig)
		case fact != nil:
			seenTypes[t.BuiltinType] = true
			checkToolsetMembers(p, t, fact, owner.On(provider.ToolsetConfig))
		case server.Is(jsontree.String) && owner.Knows(provider.ToolsetServer):
			checkToolsetServer(p, server)
			if seenServers[server.Str()] {
				reportRepeatedToolset(p, t, provider.ToolsetServer)
			}
			seenServers[server.Str()] = true
		}
	}
	checkServers(p)
}

func reportRepeatedToolset(p *diagnostics.Pass, t *tooldoc.Tool, check provider.Check) {
	p.Report(diagnostics.Finding{
		At:        diagnostics.LackingIn(t),
		Problem:   "this toolset is declared twice",
		Objection: p.Doc.Owner.On(check),
		Remedy:    "Keep one",
	})
}

func checkToolsetMembers(p *diagnostics.Pass, t *tooldoc.Tool, fact *provider.Fact, objection provider.Objection) {
	if clash := p.Doc.ToolNamed(fact.Name); clash != nil && clash != t {
		p.Report(diagnostics.Finding{
			At:        diagnostics.LackingIn(clash),
			Problem:   "the name is reserved by " + t.BuiltinType,
			Objection: objection,
			Remedy:    "Rename or remove this tool",
		})
	}
	configs := t.Extra("configs")
	enabled, deferred := len(fact.Keys), 0
	for config := range configs.Members() {
		switch {
		case !slices.Contains(fact.Keys, config.Key()):
			reportUnknownMember(p, config, fact, objection)
		case config.Get("enabled").IsFalse():
			enabled--
		case config.Get("defer_loading").IsTrue():
			deferred++
		}
	}
	f := diagnostics.Finding{At: diagnostics.Key(configs), Objection: objection}
	switch {
	case enabled == 0:
		f.Problem, f.Remedy = "every member is disabled", "Enable one, or remove the toolset"
	case deferred > 0 && deferred < enabled:
		f.Problem, f.Remedy = "only some enabled members are deferred", "Defer all of them or none"
	default:
		return
	}
	p.Report(f)
}

func reportUnknownMember(p *diagnostics.Pass, config jsontree.Node, fact *provider.Fact, objection provider.Objection) {
	f := diagnostics.Finding{
		At:        diagnostics.Key(config),
		Problem:   wording.Quote(config.Key()) + " is not a member of the toolset",
		Objection: objection,
		Remedy:    "Remove it",
		Fixes:     removeKeyFix(config),
	}
	if meant := wording.Nearest(config.Key(), slices.Values(fact.Keys)); meant != "" && !config.Parent().Has(meant) {
		f.Remedy, f.Fixes = didYouMean(meant), renameKeyFix(config, meant)
	}
	p.Report(f)
}
