package rules

import (
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

func init() {
	register(&diagnostics.Rule{
		Name:        "mcp-icon",
		Summary:     "An icon has a scheme that MCP clients refuse",
		Why:         "Clients load icons only from https and data URIs.",
		Severity:    diagnostics.Warning,
		Checks:      []provider.Check{provider.IconScheme},
		OnlyIfKnown: true,
		Tool:        checkIcons,
	})
}

func checkIcons(p *diagnostics.Pass, t *tooldoc.Tool) {
	for icon := range t.Extra("icons").Elements() {
		source := icon.Get("src")
		scheme, _, hasScheme := strings.Cut(source.Str(), ":")
		if objection := p.Doc.Owner.Outside(provider.IconScheme, strings.ToLower(scheme)); hasScheme && objection.Exists() {
			p.Report(diagnostics.Finding{
				At:        diagnostics.Value(source),
				Problem:   "the icon has the scheme " + wording.Quote(scheme),
				Objection: objection,
				Remedy:    "Use an https or data URI",
				Fixes:     removeFix("Remove the icon", diagnostics.Manual, icon),
			})
		}
	}
}
