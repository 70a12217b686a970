package rewrite

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

// farReaching keywords let one part of a schema depend on how a distant part is written.
const farReaching = keyword.Set(1<<keyword.UnevaluatedItems | 1<<keyword.UnevaluatedProperties | 1<<keyword.Anchor |
	1<<keyword.DynamicRef | 1<<keyword.DynamicAnchor | 1<<keyword.RecursiveRef | 1<<keyword.RecursiveAnchor)

// grade judges a rewrite that removes or moves the nodes. equivalent says whether it keeps the meaning where it stands.
// While a reference points into such a node, a bulk run waits for that reference to be inlined.
func grade(s *tooldoc.Schema, equivalent bool, changed ...jsontree.Node) diagnostics.Safety {
	for _, node := range changed {
		if len(s.Tool.RefsInto(node)) > 0 {
			return diagnostics.Manual
		}
	}
	t := s.Tool
	ignoresConst := t.Uses.Has(keyword.Const) && t.Dialect() < tooldoc.Draft6
	return diagnostics.SafeIf(equivalent && t.Uses&farReaching == 0 && !t.HasHiddenRef && !ignoresConst)
}

func keyName(member jsontree.Node) string {
	if key := member.Key(); keyword.Lookup(key) != keyword.Unknown {
		return key
	}
	return wording.Quote(member.Key())
}

// dialectMatters reports whether reading the tool as 2020-12 would change what it accepts.
func dialectMatters(t *tooldoc.Tool) bool {
	dialect := t.Dialect()
	if dialect == tooldoc.Draft2020 || dialect == tooldoc.OtherDialect {
		return dialect == tooldoc.OtherDialect
	}
	differs := keyword.SetOf(keyword.PrefixItems, keyword.AdditionalItems, keyword.Dependencies)
	if dialect < tooldoc.Draft2019 {
		differs |= keyword.SetOf(keyword.DependentRequired, keyword.DependentSchemas, keyword.MinContains, keyword.MaxContains)
	}
	if dialect < tooldoc.Draft7 {
		differs |= keyword.SetOf(keyword.If, keyword.Then, keyword.Else)
	}
	if dialect < tooldoc.Draft6 {
		differs |= keyword.SetOf(keyword.Const, keyword.Contains, keyword.PropertyNames, keyword.ExclusiveMinimum, keyword.ExclusiveMaximum)
	}
	for i := range t.Schemas {
		s := &t.Schemas[i]
		if dialect < tooldoc.Draft2019 && s.Has(keyword.Ref) && !standsAlone(s, keyword.Ref) {
			return true
		}
		for k, member := range s.Members(keyword.Known) {
			if !k.Fits(member) { // such as tuple items
				return true
			}
		}
	}
	return t.Uses&differs != 0
}

// inert keywords constrain no value.
const inert = keyword.Annotations | keyword.Containers | 1<<keyword.Dialect | 1<<keyword.ID

// standsAlone reports whether nothing beside the keyword constrains the value.
func standsAlone(s *tooldoc.Schema, k keyword.Keyword) bool {
	return s.Keywords&^(inert|1<<k) == 0
}
