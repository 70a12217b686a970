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
		Name:    "mcp-meta-key",
		Summary: "A key in _meta breaks MCP's grammar",
		Why: "A key is an optional prefix of dotted labels and a slash, then a name that starts and ends with a letter " +
			"or digit: com.example/trace-id.",
		Severity:    diagnostics.Warning,
		Checks:      []provider.Check{provider.MetaKey},
		OnlyIfKnown: true,
		Tool:        checkMetaKeys,
	})
}

func checkMetaKeys(p *diagnostics.Pass, t *tooldoc.Tool) {
	for member := range t.Extra("_meta").Members() {
		if objection := p.Doc.Owner.On(provider.MetaKey); objection.Exists() && !isMetaKey(member.Key()) {
			p.Report(diagnostics.Finding{
				At:        diagnostics.Key(member),
				Problem:   "the _meta key " + wording.Quote(member.Key()) + " is malformed",
				Objection: objection,
				Remedy:    "Write it like com.example/name",
			})
		}
	}
}

func isMetaKey(key string) bool {
	const alphanumeric = "a-zA-Z0-9"
	fits := func(part, first, inner string) bool {
		return matchesClass(part, first, alphanumeric+inner) && provider.InClass(alphanumeric, rune(part[len(part)-1]))
	}
	if prefix, name, hasPrefix := strings.Cut(key, "/"); hasPrefix {
		for label := range strings.SplitSeq(prefix, ".") {
			if !fits(label, "a-zA-Z", "-") {
				return false
			}
		}
		key = name
	}
	return key == "" || fits(key, alphanumeric, "_.-")
}
