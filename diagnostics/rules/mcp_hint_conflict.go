package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:     "mcp-hint-conflict",
		Summary:  "A read-only tool is also marked destructive",
		Why:      "destructiveHint has no meaning beside readOnlyHint: true, so one of the two is wrong.",
		Severity: diagnostics.Info,
		Tool:     checkHints,
	})
}

func checkHints(p *diagnostics.Pass, t *tooldoc.Tool) {
	hints := t.Extra("annotations")
	if destructive := hints.Get("destructiveHint"); destructive.IsTrue() && hints.Get("readOnlyHint").IsTrue() {
		p.Report(diagnostics.Finding{
			At:      diagnostics.Key(destructive),
			Problem: "it is marked both read-only and destructive",
			Effect:  "clients treat it as read-only",
			Remedy:  "Remove the hint that is wrong",
			Fixes:   manualOnly(joinFixes(removeKeyFix(destructive), removeKeyFix(hints.Get("readOnlyHint")))),
		})
	}
}
