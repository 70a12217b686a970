package rules

import (
	"slices"
	"strings"

	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
)

// Questions that several rules ask.

// anyPeer reports whether the test holds for the schema or a peer: another for the same value, such as its branch,
// the schema around it if it is a branch, or what one of those refers to.
func anyPeer(s *tooldoc.Schema, test func(*tooldoc.Schema) bool) bool {
	matches := func(peer *tooldoc.Schema) bool { return test(peer) || test(peer.Resolved()) }
	if matches(s) {
		return true
	}
	for inner := s; keyword.InPlace.Has(inner.Via); inner = inner.Parent() {
		if matches(inner.Parent()) {
			return true
		}
	}
	return s.HasAny(keyword.InPlace) && slices.ContainsFunc(s.InPlace(), matches)
}

// repeats returns each element of a list that equals an earlier one.
func repeats(list jsontree.Node) (repeated []jsontree.Node) {
	if hasSeveral := list.First().Next().Exists(); !hasSeveral {
		return nil
	}
	seen := map[string]bool{}
	for element := range list.Elements() {
		value := element.Canonical()
		if seen[value] {
			repeated = append(repeated, element)
		}
		seen[value] = true
	}
	return repeated
}

func optionalProperties(s *tooldoc.Schema) (optional []*tooldoc.Schema) {
	for property := range s.Children(keyword.Properties) {
		if !property.RequiredBy().Exists() {
			optional = append(optional, property)
		}
	}
	return optional
}

func isBlank(description jsontree.Node) bool {
	// The first character nearly always decides, and spares decoding the rest.
	return strings.TrimSpace(description.Opening(1)) == "" && strings.TrimSpace(description.Str()) == ""
}

// factLists matches the facts that list the value.
func factLists(value string) func(*provider.Fact) bool {
	return func(fact *provider.Fact) bool { return fact.Lists(value) }
}
