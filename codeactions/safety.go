package codeactions

import (
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/jsontree"
	"tooldef/internal/keyword"
	"tooldef/internal/text"
	"tooldef/internal/tooldoc"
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
	ignoresConst := t.Uses.Has(keyword.Const) && DialectOf(t) < Draft6
	return diagnostics.SafeIf(equivalent && t.Uses&farReaching == 0 && !t.HasNestedID && !ignoresConst)
}

func keyName(member jsontree.Node) string {
	if key := member.Key(); keyword.Lookup(key) != keyword.Unknown {
		return key
	}
	return text.Quote(member.Key())
}

// Dialect is a version of JSON Schema.
type Dialect uint8

// The dialects, oldest first.
const (
	OtherDialect Dialect = iota
	Draft4
	Draft6
	Draft7
	Draft2019
	Draft2020
)

// DialectOf returns the version that a tool declares. With no $schema it is 2020-12.
func DialectOf(t *tooldoc.Tool) Dialect {
	declared := t.Root().Get(keyword.Dialect)
	if !declared.Exists() {
		return Draft2020
	}
	for i, mark := range []string{"draft-04", "draft-06", "draft-07", "2019-09", "2020-12"} {
		if strings.Contains(declared.Str(), "json-schema.org/") && strings.Contains(declared.Str(), mark) {
			return Draft4 + Dialect(i)
		}
	}
	return OtherDialect
}

// dialectMatters reports whether reading the tool as 2020-12 would change what it accepts.
func dialectMatters(t *tooldoc.Tool) bool {
	dialect := DialectOf(t)
	if dialect == Draft2020 || dialect == OtherDialect {
		return dialect == OtherDialect
	}
	differs := keyword.SetOf(keyword.PrefixItems, keyword.AdditionalItems, keyword.Dependencies)
	if dialect < Draft2019 {
		differs |= keyword.SetOf(keyword.DependentRequired, keyword.DependentSchemas, keyword.MinContains, keyword.MaxContains)
	}
	if dialect < Draft7 {
		differs |= keyword.SetOf(keyword.If)
	}
	if dialect < Draft6 {
		differs |= keyword.SetOf(keyword.Const, keyword.Contains, keyword.PropertyNames, keyword.ExclusiveMinimum, keyword.ExclusiveMaximum)
	}
	for i := range t.Schemas {
		s := &t.Schemas[i]
		if dialect < Draft2019 && s.Has(keyword.Ref) && !standsAlone(s, keyword.Ref) {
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
