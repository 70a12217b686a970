package rewrite

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/tooldoc"
)

func removeDialect(s *tooldoc.Schema, member jsontree.Node) diagnostics.Fix {
	tool := s.Tool
	fix := Remove(s, member, true)
	const caveat = " (the schema is then read as draft 2020-12)"
	if !s.IsRoot() || tool.Draft() <= keyword.OtherDraft {
		fix.Title, fix.Safety = fix.Title+caveat, max(fix.Safety, diagnostics.Unsafe)
		return fix
	}
	switch tuples := oldTuples(tool); {
	case tool.Draft() == keyword.Draft2020:
	case dialectMatters(tool), tuples != nil && !canUsePrefixItems(tuples):
		fix.Title, fix.Safety = fix.Title+caveat, diagnostics.Manual
	case tuples != nil:
		fix.Title, fix.Safety = "Remove $schema, and write its tuples with prefixItems", diagnostics.Unsafe
		fix.Change = func(plan *jsonedit.Plan) {
			plan.Remove(member)
			for _, tuple := range tuples {
				UsePrefixItems(plan, tuple)
			}
		}
	}
	return fix
}

// oldTuples returns the schemas whose items is a list.
func oldTuples(t *tooldoc.Tool) (tuples []*tooldoc.Schema) {
	for i := range t.Schemas {
		if s := &t.Schemas[i]; isOldTuple(s) {
			tuples = append(tuples, s)
		}
	}
	return tuples
}

func isOldTuple(s *tooldoc.Schema) bool {
	return s.Get(keyword.Items).If(jsontree.Array).HasChildren()
}

func canUsePrefixItems(tuples []*tooldoc.Schema) bool {
	return all(tuples, func(s *tooldoc.Schema) bool {
		isPointedInto := s.Tool.HasRefInto(s.Get(keyword.Items)) || s.Tool.HasRefInto(s.Get(keyword.AdditionalItems))
		return !isPointedInto && !s.Tool.Profile.Contested.Has(keyword.PrefixItems)
	})
}

// UsePrefixItems writes an older draft's tuple as draft 2020-12 does.
func UsePrefixItems(plan *jsonedit.Plan, tuple *tooldoc.Schema) {
	plan.Rename(tuple.Get(keyword.Items), "prefixItems")
	plan.Rename(tuple.Get(keyword.AdditionalItems), "items")
}

// dialectMatters reports whether reading the tool as draft 2020-12 would change what it accepts, its tuples aside.
func dialectMatters(t *tooldoc.Tool) bool {
	if hasOldIDs(t) {
		return true
	}
	for i := range t.Schemas {
		s := &t.Schemas[i]
		if hasIgnoredRefSiblings(s) {
			return true
		}
		for k, member := range s.Members(keyword.Known) {
			isTupleKeyword := keyword.SetOf(keyword.Items, keyword.AdditionalItems).Has(k) && isOldTuple(s)
			isOldForm := !k.Fits(member) || k == keyword.AdditionalItems
			if isOldForm && !isTupleKeyword {
				return true
			}
		}
	}
	return t.Uses&changedSince(t.Draft()) != 0
}

// changedSince returns the keywords that a draft before 2020-12 lacks, or that meant something else in it.
func changedSince(draft keyword.Draft) keyword.Set {
	changed := keyword.SetOf(keyword.Dependencies)
	for k := range keyword.Known.All() {
		if k.Since() > draft {
			changed |= keyword.SetOf(k)
		}
	}
	if draft < keyword.Draft2019 {
		changed |= unevaluated
	}
	if draft < keyword.Draft6 {
		changed |= keyword.SetOf(keyword.ExclusiveMinimum, keyword.ExclusiveMaximum)
	}
	return changed
}

func ignoresRefSiblings(t *tooldoc.Tool) bool {
	return keyword.Draft4 <= t.Draft() && t.Draft() <= keyword.Draft7
}

// hasIgnoredRefSiblings reports whether a schema has constraints beside $ref, in a draft that ignores them.
func hasIgnoredRefSiblings(s *tooldoc.Schema) bool {
	return s.Has(keyword.Ref) && constraintsBeside(s, keyword.Ref) != 0 && ignoresRefSiblings(s.Tool)
}

func ignoresConst(t *tooldoc.Tool) bool { return t.Draft() == keyword.Draft4 }

// hasOldIDs reports whether draft-04's id may give a reference another target than we found.
func hasOldIDs(t *tooldoc.Tool) bool { return t.HasHiddenRef && t.Draft() == keyword.Draft4 }
