package rules

import (
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "invalid-domain-list",
		Summary: "A web tool's domain lists are empty, malformed or both set",
		Why: "Use allowed_domains or blocked_domains, not both. An entry has no scheme, and no wildcard in its host: " +
			"subdomains are included anyway.",
		Severity:    diagnostics.Warning,
		Checks:      []provider.Check{provider.DomainLists},
		OnlyIfKnown: true,
		Tool:        checkDomainLists,
	})
}

func checkDomainLists(p *diagnostics.Pass, t *tooldoc.Tool) {
	if t.Kind != tooldoc.Builtin || t.Owner() == nil || !t.Owner().Knows(provider.DomainLists) {
		return
	}
	objection := t.Owner().On(provider.DomainLists)
	allowed, blocked := t.Extra("allowed_domains").If(jsontree.Array), t.Extra("blocked_domains").If(jsontree.Array)
	if allowed.HasChildren() && blocked.HasChildren() {
		p.Report(diagnostics.Finding{
			At:        diagnostics.Key(blocked),
			Problem:   "it has both allowed_domains and blocked_domains",
			Objection: objection,
			Remedy:    "Keep one",
			Fixes:     manualOnly(joinFixes(removeKeyFix(blocked), removeKeyFix(allowed))),
		})
	}
	for _, list := range []jsontree.Node{allowed, blocked} {
		if list.IsEmpty() {
			p.Report(diagnostics.Finding{
				At:        diagnostics.Value(list),
				Problem:   list.Key() + " is empty",
				Objection: objection,
				Remedy:    "List a domain, or remove it",
				Fixes:     manualOnly(removeKeyFix(list)), // with no list, every domain is allowed
			})
		}
		for entry := range list.Elements() {
			checkDomain(p, t, entry, objection)
		}
	}
}

func checkDomain(p *diagnostics.Pass, t *tooldoc.Tool, entry jsontree.Node, objection provider.Objection) {
	_, bare, hasScheme := strings.Cut(entry.Str(), "://")
	host, path, _ := strings.Cut(entry.Str(), "/")
	f := diagnostics.Finding{At: diagnostics.Value(entry), Objection: objection}
	switch {
	case hasScheme:
		f.Problem = "the domain has a scheme"
		f.Objection = objection.Softened()
		f.Remedy = "Remove the scheme"
		f.Fixes = correctStringFix(entry, bare)
	case strings.Contains(host, "*"):
		f.Problem, f.Remedy = "the domain has a wildcard in its host", "Name the parent domain, which covers its subdomains"
		if parent, found := strings.CutPrefix(entry.Str(), "*."); found {
			f.Fixes = correctStringFix(entry, parent)
		}
	case strings.HasPrefix(t.BuiltinType, "web_fetch") && strings.Trim(path, "/") != "":
		f.Problem, f.Objection = "the domain has a path", provider.Objection{}
		f.Effect, f.Remedy = "web fetch never matches it", "Name only the host"
	default:
		return
	}
	p.Report(f)
}
