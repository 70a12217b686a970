package schemadiff

import (
	"cmp"
	"slices"

	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
)

// compareAlternatives pairs the variants of one group of types, and compares each pair. Any pairing is sound, since a variant
// that its partner covers is covered by the union. A good one gives the changes that the author made.
func (c *comparison) compareAlternatives(at *location, before, after []*variant) {
	if len(before) == 0 || len(after) == 0 {
		return // one version only lists values, which compareListedValues reports
	}
	if len(before) == 1 && len(after) == 1 {
		c.compareVariants(at, variantPair{before[0], after[0]})
		return
	}
	_, readers := writerAndReader(c.role, before, after)
	isPaired := map[*variant]bool{}
	for _, pair := range c.pairsBySimilarity(before, after) {
		if !isPaired[pair.before] && !isPaired[pair.after] {
			isPaired[pair.before], isPaired[pair.after] = true, true
			writer, _ := writerAndReader(c.role, pair.before, pair.after)
			branch := at.inUnion(pair)
			if !at.isUnderUnknown && writer.isCoveredBy(readers) {
				branch.isCovered = true
			}
			c.compareVariants(branch, pair)
		}
	}
	for _, v := range before {
		if !isPaired[v] {
			c.reportUnpaired(at, v, after, difference{message: v.describe() + " is gone.", direction: narrows})
		}
	}
	for _, v := range after {
		if !isPaired[v] {
			c.reportUnpaired(at, v, before, difference{message: v.describe() + " is new.", direction: widens})
		}
	}
}

// inUnion returns the location for one pair among several.
func (p *location) inUnion(pair variantPair) *location {
	branch := *p
	branch.isConditional = true
	if tag := pair.after.describeTag(); tag != "" && tag == pair.before.describeTag() {
		branch.alternative = tag
	}
	return &branch
}

func (c *comparison) reportUnpaired(at *location, v *variant, others []*variant, d difference) {
	if v.isCoveredBy(others) {
		return
	}
	branch := *at
	branch.mayOverlap = at.mayOverlap || slices.ContainsFunc(v.opaque(), func(c constraint) bool { return c.keyword == keyword.OneOf })
	d.candidates = v.samples()
	c.classify(&branch, d)
}

// pairsBySimilarity returns the pairs that may be two versions of one variant, the most alike first.
func (c *comparison) pairsBySimilarity(before, after []*variant) (pairs []variantPair) {
	similarity := map[variantPair]int{}
	for _, old := range before {
		for _, current := range after {
			if pair := (variantPair{old, current}); !c.budget.isSpent() && discriminator(old, current) == "" {
				similarity[pair] = c.similarity(pair)
				pairs = append(pairs, pair)
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b variantPair) int { return cmp.Compare(similarity[b], similarity[a]) })
	return pairs
}

func (c *comparison) similarity(pair variantPair) (score int) {
	const perSameNode = 1000 // more than names can outweigh
	before, after := pair.before, pair.after
	c.budget.spend(len(before.names) + len(before.nodes))
	for i := range min(len(before.nodes), len(after.nodes)) {
		if c.equality.sameNodes(before.nodes[i], after.nodes[i]) {
			score += perSameNode
		}
	}
	if before.typ == after.typ {
		score++ // a number is more like a number than like an integer
	}
	shared := 0
	for _, name := range before.names {
		if after.declared[name] {
			shared++
		}
	}
	unshared := len(before.names) + len(after.names) - 2*shared
	return score + 2*shared - unshared
}

// tags returns the members of an object that can hold only listed values, as a discriminator does.
func (v *variant) tags() map[string][]jsontree.Node {
	if v.tagValues == nil {
		v.tagValues = map[string][]jsontree.Node{}
		for _, name := range v.names {
			member := v.member(name)
			onlyListsValues := len(member.unlisted()) == 0 && len(member.unknown) == 0 && !member.hasNullable()
			if onlyListsValues {
				v.tagValues[name] = member.listedValues()
			}
		}
	}
	return v.tagValues
}

// discriminator returns a member for which two objects have no value in common, or "".
func discriminator(a, b *variant) string {
	for _, name := range a.names {
		a.document.budget.spend(1)
		values, isTag := a.tags()[name]
		others, isOthersTag := b.tags()[name]
		if isTag && isOthersTag && !shareValue(values, others, a.document.budget) {
			return name
		}
	}
	return ""
}

// shareValue reports whether two lists of distinct values have one in common.
func shareValue(values, others []jsontree.Node, work *budget) bool {
	work.spend(len(values) + len(others))
	return len(without(values, others)) < len(values)
}
