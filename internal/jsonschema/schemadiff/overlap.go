package schemadiff

import (
	"slices"

	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
)

// isExclusive reports whether no value can match two branches of a node's oneOf, which then means what anyOf does.
func (d *document) isExclusive(holder jsontree.Node) bool {
	if exclusive, seen := d.exclusive[holder]; seen {
		return exclusive
	}
	s := d.schemaOf(holder)
	d.exclusive[holder] = len(s.unknown) == 0 && !s.hasNullable() && areDisjoint(s.variants)
	return d.exclusive[holder]
}

func areDisjoint(variants []*variant) bool {
	listed := map[string]bool{}
	for i, v := range variants {
		for text := range v.valueSet {
			if listed[text] {
				return false
			}
			listed[text] = true
		}
		for _, earlier := range variants[:i] {
			bothListed := v.isListed && earlier.isListed
			if !bothListed && mayOverlap(v, earlier) {
				return false
			}
		}
	}
	return true
}

func mayOverlap(a, b *variant) bool {
	if a.typ.Widened()&b.typ.Widened() == 0 {
		return false
	}
	if a.typ != keyword.Object || a.document.budget.isSpent() {
		return true
	}
	tag := discriminator(a, b)
	isTagRequired := a.required[tag] || b.required[tag]
	differInTag := tag != "" && isTagRequired
	return !differInTag && !requiresForbidden(a, b) && !requiresForbidden(b, a)
}

// requiresForbidden reports whether an object requires a member that the other does not allow.
func requiresForbidden(v, other *variant) bool {
	return slices.ContainsFunc(v.names, func(name string) bool { return v.required[name] && other.member(name).isEmpty() })
}
