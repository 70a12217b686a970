package rules

import (
	"slices"

	"tooldef/diagnostics"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "undeclared-required",
		Summary: "required names a parameter that is not declared",
		Why: "The model is told to pass something that it knows nothing about. This is mostly a typo, or a parameter " +
			"that was renamed or removed.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.UndeclaredRequired},
		On:       keyword.SetOf(keyword.Required),
		Consults: keyword.SetOf(keyword.Type, keyword.Properties, keyword.AdditionalProperties, keyword.Unknown) | keyword.Peers,
		Schema:   checkUndeclaredRequired,
	})
}

func checkUndeclaredRequired(p *diagnostics.Pass, s *tooldoc.Schema) {
	mayBeObject := s.Types == 0 || s.Types&keyword.Object != 0
	if s.RequiresDeclared || !mayBeObject {
		return
	}
	list, properties := s.Get(keyword.Required), s.Get(keyword.Properties)
	if properties.Exists() && !properties.Is(jsontree.Object) {
		return
	}
	undeclared := slices.DeleteFunc(slices.Collect(list.Elements()), func(entry jsontree.Node) bool {
		return !entry.Is(jsontree.String) || properties.Has(entry.Str())
	})
	entriesByName := map[string][]jsontree.Node{} // the list may repeat a name
	for _, entry := range undeclared {
		entriesByName[entry.Str()] = append(entriesByName[entry.Str()], entry)
	}
	removals := map[string]fixes{}
	for name, entries := range entriesByName {
		removals[name] = removeAllFix("Remove "+wording.Quote(name)+" from required", diagnostics.IfRefused, entries)
	}
	objection := s.Tool.Profile.On(provider.UndeclaredRequired)
	for i, entry := range undeclared {
		name := entry.Str()
		standsOutsideProperties := s.Node.Get(name).Is(jsontree.Object) && keyword.Lookup(name) == keyword.Unknown
		isHarmless := !objection.Exists() && mayDeclareElsewhere(s, name)
		if standsOutsideProperties || isHarmless {
			continue
		}
		f := diagnostics.Finding{
			At:        diagnostics.Value(entry),
			Problem:   "required names " + wording.Quote(name) + ", which is not in properties",
			Objection: objection,
			Effect:    "the model must pass something that it knows nothing about",
			Remedy:    "Declare it, or remove the entry",
			Fixes:     removals[name],
		}
		if i < maxSuggestions {
			if meant := wording.Nearest(name, properties.Keys()); meant != "" && !list.Lists(meant) {
				safety := nearMissSafety(name, meant, properties.Keys(), len(undeclared))
				f.Remedy, f.Fixes = didYouMean(meant), joinFixes(noSaferThan(safety, correctStringFix(entry, meant)), f.Fixes)
			}
		}
		if blamed := blameMisspelling(f, s, keyword.Properties); blamed.Cause.Has(name) {
			f = blamed // otherwise the name is a second mistake
		}
		p.Report(f)
	}
}

func mayDeclareElsewhere(s *tooldoc.Schema, name string) bool {
	if s.Host() == s && !s.HasAny(keyword.Peers) {
		isMap := s.Has(keyword.PatternProperties) || s.Get(keyword.AdditionalProperties).HasChildren()
		isMixin := s.IsDefinition() && !s.Has(keyword.Properties)
		return isMap || isMixin
	}
	return s.Host().IsDefinition() || anyPeer(s.Host(), func(peer *tooldoc.Schema) bool {
		return peer.Get(keyword.Properties).Has(name) || peer.Has(keyword.PatternProperties)
	})
}
