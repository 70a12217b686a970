package rules

import (
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/wording"
)

// The part of invalid-toolset that pairs toolsets with the request's mcp_servers.

func checkToolsetServer(p *diagnostics.Pass, name jsontree.Node) {
	servers := p.Doc.Request.Get("mcp_servers")
	isListed := servers.AnyElement(func(server jsontree.Node) bool { return server.Get("name").Str() == name.Str() })
	shouldListIt := servers.Exists() || p.Doc.Request.Has("messages")
	if shouldListIt && !isListed && !servers.IsGuessed() {
		p.Report(diagnostics.Finding{
			At:        diagnostics.Value(name),
			Problem:   "mcp_servers has no server named " + wording.Quote(name.Str()),
			Objection: p.Doc.Owner.On(provider.ToolsetServer),
			Remedy:    "Add the server, or correct the name",
		})
	}
}

func checkServers(p *diagnostics.Pass) {
	doc := p.Doc
	servers := doc.Request.Get("mcp_servers").If(jsontree.Array)
	reportCount(p, doc.Owner, provider.ServerCount, servers.Len(), diagnostics.Key(servers),
		"The request has %d MCP servers and the limit is %d", "Remove some")
	if servers.Exists() && isFullyKnown(doc.Request) && isFullyKnown(doc.List) && !doc.List.HasUnknown() {
		checkUnusedServers(p, servers)
	}
}

// betaWithoutToolsets is asked for in a header, so a request's body need not show it.
const betaWithoutToolsets = "mcp-client-2025-04-04"

func checkUnusedServers(p *diagnostics.Pass, servers jsontree.Node) {
	doc := p.Doc
	objection, used := doc.Owner.On(provider.UnusedServer), map[string]bool{}
	betas := doc.Request.Get("betas") // only the SDKs' calls list them
	if !objection.Exists() || betas.HasUnknown() || betas.Lists(betaWithoutToolsets) {
		return
	}
	for i := range doc.Tools {
		if name := doc.Tools[i].Extra("mcp_server_name"); name.Exists() {
			used[name.Str()] = true
		}
	}
	if len(used) == 0 && !betas.AnyElement(isMCPBeta) {
		objection = objection.Softened()
	}
	for server := range servers.Elements() {
		name := server.Get("name").Str()
		if name == "" || used[name] || server.Has("tool_configuration") {
			continue
		}
		f := diagnostics.Finding{
			At:        diagnostics.Lacking(server),
			Problem:   "The MCP server " + wording.Quote(name) + " has no mcp_toolset",
			Objection: objection,
			Remedy:    "Add one to the tools",
		}
		if doc.List.Is(jsontree.Array) {
			toolset := jsonedit.Object(jsonedit.String("mcp_toolset").Named("type"), jsonedit.String(name).Named("mcp_server_name"))
			f.Fixes = oneFix("Add a toolset with all of the server's tools", diagnostics.Manual, func(plan *jsonedit.Plan) {
				plan.Append(doc.List, toolset)
			})
		}
		p.Report(f)
	}
}

func isMCPBeta(beta jsontree.Node) bool { return strings.HasPrefix(beta.Str(), "mcp-client-") }
