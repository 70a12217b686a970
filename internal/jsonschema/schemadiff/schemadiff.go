// Package schemadiff compares two versions of a 2020-12 schema by the values that they accept.
//
// It reads each schema as a union of variants, one type each, and compares those keyword by keyword. A change is
// compatible only where that proves it, and breaking only where a value shows it. The rest is unsure.
package schemadiff

import (
	"cmp"
	"slices"

	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
)

// Kind is what a change means for callers.
type Kind string

// The kinds of change.
const (
	Breaking   Kind = "breaking"
	Unsure     Kind = "unsure"
	Compatible Kind = "compatible"
	Wording    Kind = "wording"
)

// Role says who sends the values that a schema describes.
type Role uint8

// The roles.
const (
	Input  Role = iota // callers do, so the schema may accept more but not less
	Output             // the tool does, so the schema may accept less but not more
)

// Change is one difference between the versions.
type Change struct {
	Kind Kind
	// Path names the value, as in filter.tags[]. It is "" for the root.
	Path string
	// TopProperty is the root's property in which Path starts.
	TopProperty string
	Message     string
	// Example, if there is one, is a whole value in JSON that one version accepts and the other refuses.
	Example string
}

// maxVisits bounds how often a definition with many uses is compared, and so how often its changes are reported.
const maxVisits = 10

// comparison is one run over two versions.
type comparison struct {
	role   Role
	budget *budget
	// queue holds the locations still to compare. Breadth first, a shared definition is reported at its shortest paths.
	queue    []*location
	visits   map[variantPair]int
	equality equality
	changes  []Change
	// reported gives the index in changes of each path and message.
	reported map[Change]int
}

// Compare returns the changes from one root schema to another, sorted by path. Both describe an object.
// A $dynamicRef counts as a part of which nothing is known but its text.
func Compare(before, after jsontree.Node, role Role) []Change {
	work := newBudget(before.Tree().Len() + after.Tree().Len())
	old, current := newDocument(before, work), newDocument(after, work)
	c := &comparison{
		role:     role,
		budget:   work,
		visits:   map[variantPair]int{},
		equality: equality{before: old, after: current, known: map[nodePair]bool{}},
		reported: map[Change]int{},
	}
	root := &location{before: old.schemaOf(before), after: current.schemaOf(after)}
	if role == Input {
		root.before, root.after = root.before.only(keyword.Object), root.after.only(keyword.Object)
	}
	for c.queue = []*location{root}; len(c.queue) > 0 && !work.isSpent(); c.queue = c.queue[1:] {
		c.compareSchemas(c.queue[0])
	}
	if work.isSpent() {
		c.changes = append(c.changes, Change{Kind: Unsure, Message: "The schemas are too intricate to compare in full."})
	}
	if len(c.changes) == 0 {
		c.compareAllDescriptions(root)
	}
	slices.SortStableFunc(c.changes, func(a, b Change) int { return cmp.Compare(a.Path, b.Path) })
	return c.changes
}

// compareSchemas compares what applies to one value, and queues the values inside it.
func (c *comparison) compareSchemas(at *location) {
	c.compareAnnotations(at)
	if at.before.isUnconstrained() && at.after.isUnconstrained() {
		return
	}
	if !c.equality.sameConstraints(at.before.unknown, at.after.unknown) {
		c.add(at, Unsure, "It changed in a part that cannot be evaluated.")
		return
	}
	at.isUnderUnknown = at.isUnderUnknown || len(at.before.unknown) > 0
	c.compareNullable(at)
	c.compareTypes(at)
	for _, group := range typeGroups {
		before, after := at.before.only(group), at.after.only(group)
		if len(before.variants) > 0 && len(after.variants) > 0 {
			c.compareListedValues(at, before, after)
			c.compareAlternatives(at, before.unlisted(), after.unlisted())
		}
	}
}

// compareVariants compares two variants of one type.
func (c *comparison) compareVariants(at *location, pair variantPair) {
	isRecursion := c.visits[pair] > 0 && at.isInside(pair, c.budget)
	if isRecursion || c.visits[pair] == maxVisits {
		return
	}
	c.visits[pair]++
	at = at.within(pair)
	c.compareOpaque(at)
	c.compareBounds(at)
	switch pair.before.typ {
	case keyword.Object:
		c.compareObjects(at)
	case keyword.Array:
		c.compareArrays(at)
	default:
		c.compareFractions(at)
	}
}

// budget counts the steps left, since references and combinators can make the work grow exponentially.
type budget struct{ steps int }

func newBudget(nodes int) *budget { return &budget{steps: 500_000 + 50*nodes} }

func (b *budget) spend(steps int) { b.steps -= steps }

func (b *budget) isSpent() bool { return b.steps < 0 }
