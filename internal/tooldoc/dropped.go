package tooldoc

import (
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/provider"
)

// DroppedBy returns the targets that take a keyword in the place of this schema, but do not pass it on to the model.
func (s *Schema) DroppedBy(k keyword.Keyword) (targets []provider.Target) {
	add := func(check provider.Check, drops func(*provider.Fact) bool) {
		for target, fact := range s.Tool.Profile.Each(check) {
			if drops(fact) {
				targets = append(targets, target)
			}
		}
	}
	add(provider.DroppedKeywords, func(fact *provider.Fact) bool { return fact.Lists(k.String()) })
	add(provider.DroppedAtRoot, func(fact *provider.Fact) bool { return s.IsRoot() && fact.Lists(k.String()) })
	add(provider.KeptKeywords, func(fact *provider.Fact) bool { return !fact.Lists(k.String()) && s.isFilteredBy(fact) })
	return provider.InOrder(targets)
}

// isFilteredBy reports whether a list of kept keywords applies to the schema: it is not kept whole, nor dropped with its parent.
func (s *Schema) isFilteredBy(kept *provider.Fact) bool {
	for ; !s.IsRoot(); s = s.Parent() {
		if via := s.Via.String(); via == kept.Name || !kept.Lists(via) {
			return false
		}
	}
	return true
}
