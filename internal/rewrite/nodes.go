package rewrite

import (
	"slices"

	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

func all[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}

func mapEach[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// groupBy returns the items with the same key together, in order of first appearance.
func groupBy[T any](items []T, keyOf func(T) string) (groups [][]T) {
	places := make(map[string]int, len(items))
	for _, item := range items {
		key := keyOf(item)
		if at, seen := places[key]; seen {
			groups[at] = append(groups[at], item)
		} else {
			places[key] = len(groups)
			groups = append(groups, []T{item})
		}
	}
	return groups
}

func distinct(values []jsontree.Node) (kept []jsontree.Node) {
	for _, equal := range groupBy(values, jsontree.Node.Canonical) {
		kept = append(kept, equal[0])
	}
	return kept
}

// allAlike reports whether the items have one and the same key.
func allAlike[T any](items []T, keyOf func(T) string) bool {
	return len(items) < 2 || len(groupBy(items, keyOf)) == 1
}

// AllEqual reports whether the nodes hold one and the same value.
func AllEqual(nodes []jsontree.Node) bool { return allAlike(nodes, jsontree.Node.Canonical) }

func childrenOf(containers []jsontree.Node) (children []jsontree.Node) {
	for _, container := range containers {
		children = slices.AppendSeq(children, container.Children())
	}
	return children
}

func arrayOf(nodes []jsontree.Node) jsonedit.Value {
	return jsonedit.Array(mapEach(nodes, jsonedit.Copy)...)
}

func textsOf(values []jsontree.Node) []string { return mapEach(values, jsontree.Node.Str) }

// keyName spells a member's key for a title: a keyword bare, and any other key quoted.
func keyName(member jsontree.Node) string {
	if key := member.Key(); keyword.Lookup(key) != keyword.Unknown {
		return key
	}
	return wording.Quote(member.Key())
}

func membersOf(s *tooldoc.Schema, keywords keyword.Set) (members []jsontree.Node) {
	for _, member := range s.Members(keywords) {
		members = append(members, member)
	}
	return members
}
