package schemadiff

import (
	"slices"

	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
)

// equality tells whether a schema is written in the same way in both versions, apart from annotations, the order of
// keys and branches, and where references stand. Its methods take the old version first.
type equality struct {
	before, after *document
	known         map[nodePair]bool
	// assumed lists the pairs that count as the same. A pair does so while it is being compared, which ends recursion.
	assumed []nodePair
}

type nodePair struct{ before, after jsontree.Node }

func (e *equality) sameSchemas(before, after *schema) bool {
	return slices.EqualFunc(before.nodes, after.nodes, e.sameNodes)
}

func (e *equality) sameConstraints(before, after []constraint) bool {
	return slices.EqualFunc(before, after, e.sameConstraint)
}

func (e *equality) sameConstraint(before, after constraint) bool {
	if before.keyword != after.keyword {
		return false
	}
	if before.keys() == nil {
		return e.sameNodes(before.holder, after.holder)
	}
	for _, key := range before.keys() {
		if !e.sameValues(keyword.Lookup(key), before.holder.Get(key), after.holder.Get(key)) {
			return false
		}
	}
	return true
}

func (e *equality) sameNodes(before, after jsontree.Node) bool {
	pair := nodePair{before, after}
	if isSame, seen := e.known[pair]; seen {
		return isSame
	}
	e.before.budget.spend(1)
	earlier := len(e.assumed)
	e.known[pair] = true
	e.assumed = append(e.assumed, pair)
	if !e.before.budget.isSpent() && e.sameKeywords(before, after) {
		return true
	}
	// What was found to be the same in the meantime may rest on this pair.
	for _, doubtful := range e.assumed[earlier:] {
		delete(e.known, doubtful)
	}
	e.assumed = e.assumed[:earlier]
	e.known[pair] = false
	return false
}

func (e *equality) sameKeywords(before, after jsontree.Node) bool {
	if !before.Is(jsontree.Object) || !after.Is(jsontree.Object) {
		return jsontree.Equal(before, after)
	}
	oldKeys, keys := constrainingKeys(before), constrainingKeys(after)
	wasAlias, isAlias := slices.Equal(oldKeys, []string{"$ref"}), slices.Equal(keys, []string{"$ref"})
	switch {
	case wasAlias && !isAlias:
		return !e.before.mayBeCyclic(before) && e.sameNodes(e.before.target(before), after)
	case isAlias && !wasAlias:
		return !e.after.mayBeCyclic(after) && e.sameNodes(before, e.after.target(after))
	case !slices.Equal(oldKeys, keys):
		return false
	}
	return !slices.ContainsFunc(keys, func(key string) bool {
		return !e.sameValues(keyword.Lookup(key), before.Get(key), after.Get(key))
	})
}

// mayBeCyclic reports whether following a node's references may never reach a schema.
func (d *document) mayBeCyclic(node jsontree.Node) bool {
	return len(d.schemaOf(node).unknown) > 0
}

func constrainingKeys(node jsontree.Node) []string {
	return slices.DeleteFunc(slices.Sorted(node.Keys()), func(key string) bool {
		k := keyword.Lookup(key)
		return IsAnnotation(k) || k == keyword.Defs
	})
}

// sameValues compares what the two versions give for one keyword.
func (e *equality) sameValues(k keyword.Keyword, before, after jsontree.Node) bool {
	e.before.budget.spend(1 + before.Len())
	switch {
	case !before.Exists() || !after.Exists():
		return before.Exists() == after.Exists()
	case k == keyword.Ref:
		return e.sameNodes(e.before.target(before.Parent()), e.after.target(after.Parent()))
	case k == keyword.Required, k == keyword.Enum, k == keyword.Type && before.Is(jsontree.Array):
		return slices.Equal(sortedValues(before), sortedValues(after))
	case k == keyword.AnyOf, k == keyword.OneOf, k == keyword.AllOf:
		return e.sameBranches(before, after)
	}
	switch k.Takes() {
	case keyword.TakesSchema:
		return e.sameNodes(before, after)
	case keyword.TakesSchemaList:
		return slices.EqualFunc(slices.Collect(before.Elements()), slices.Collect(after.Elements()), e.sameNodes)
	case keyword.TakesSchemaMap, keyword.TakesDependencyMap:
		return e.sameSchemaMaps(before, after)
	default:
		return jsontree.Equal(before, after)
	}
}

func (e *equality) sameBranches(before, after jsontree.Node) bool {
	unmatched := slices.Collect(after.Elements())
	for branch := range before.Elements() {
		i := slices.IndexFunc(unmatched, func(other jsontree.Node) bool { return e.sameNodes(branch, other) })
		if i < 0 {
			return false
		}
		unmatched[i] = unmatched[0] // removes the match without moving the rest
		unmatched = unmatched[1:]
	}
	return len(unmatched) == 0
}

func (e *equality) sameSchemaMaps(before, after jsontree.Node) bool {
	for member := range before.Members() {
		if !e.sameNodes(member, after.Get(member.Key())) {
			return false
		}
	}
	return before.Len() == after.Len()
}

func sortedValues(list jsontree.Node) (values []string) {
	for value := range list.Elements() {
		values = append(values, value.Canonical())
	}
	slices.Sort(values)
	return values
}
