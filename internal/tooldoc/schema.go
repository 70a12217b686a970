package tooldoc

import (
	"iter"

	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
)

// Schema is an object in a place where JSON Schema expects a schema, or a boolean in a list, a map or items.
type Schema struct {
	Node jsontree.Node
	Tool *Tool
	// Keywords is the set of its keys.
	Keywords keyword.Set
	// Via is the parent's keyword under which it stands, and Unknown for the root.
	Via keyword.Keyword
	// Types is what its type keyword means, with aliases such as int read as intended.
	Types keyword.Types

	// HasPlainType is true if that keyword is exactly one type's name, as nearly all are.
	HasPlainType bool
	// RequiresDeclared is true if each entry of required names another of the schema's own properties.
	RequiresDeclared bool

	self, parent, after int32 // indexes in Tool.Schemas; after is the first schema past the subtree
	requiredBy          int32 // the ID of the entry that requires this property, or 0
}

// IsRoot reports whether the schema is the tool's root.
func (s *Schema) IsRoot() bool { return s.parent < 0 }

// Parent returns the schema around this one, or nil for the root.
func (s *Schema) Parent() *Schema {
	if s.IsRoot() {
		return nil
	}
	return &s.Tool.Schemas[s.parent]
}

// Subtree returns the schema and all the schemas in it.
func (s *Schema) Subtree() []Schema { return s.Tool.Schemas[s.self:s.after] }

// Children yields the schemas directly under a keyword.
func (s *Schema) Children(via keyword.Keyword) iter.Seq[*Schema] { return s.childrenVia(1 << via) }

// AllChildren yields the schemas directly under any keyword.
func (s *Schema) AllChildren() iter.Seq[*Schema] { return s.childrenVia(keyword.Known) }

func (s *Schema) childrenVia(keywords keyword.Set) iter.Seq[*Schema] {
	return func(yield func(*Schema) bool) {
		for i := s.self + 1; i < s.after && s.HasAny(keywords); i = s.Tool.Schemas[i].after {
			if child := &s.Tool.Schemas[i]; keywords.Has(child.Via) && !yield(child) {
				return
			}
		}
	}
}

// Has reports whether the schema has the keyword.
func (s *Schema) Has(k keyword.Keyword) bool { return s.Keywords.Has(k) }

// HasAny reports whether the schema has one of the keywords.
func (s *Schema) HasAny(set keyword.Set) bool { return s.Keywords&set != 0 }

// Get returns the member for a keyword.
func (s *Schema) Get(k keyword.Keyword) (found jsontree.Node) {
	if !s.Has(k) {
		return found
	}
	if mayBeHuge := s.Has(keyword.Unknown); mayBeHuge && s.Node.Has(k.String()) {
		return s.Node.Get(k.String())
	}
	for member := range s.Node.Children() {
		if s.KeywordOf(member) == k {
			found = member
		}
	}
	return found
}

// KeywordOf returns the keyword of one of the schema's members.
func (s *Schema) KeywordOf(member jsontree.Node) keyword.Keyword {
	return s.Tool.Document.keywords[member.ID()]
}

// Members yields the members whose keywords are in the set, in source order.
func (s *Schema) Members(set keyword.Set) iter.Seq2[keyword.Keyword, jsontree.Node] {
	return func(yield func(keyword.Keyword, jsontree.Node) bool) {
		for member := range s.Node.Children() {
			if k := s.KeywordOf(member); (set & s.Keywords).Has(k) && !yield(k, member) {
				return
			}
		}
	}
}

// IsProperty reports whether the schema is a parameter: a member of its parent's properties.
func (s *Schema) IsProperty() bool { return s.Via == keyword.Properties }

// RequiredBy returns the entry of the parent's required list that names this property, if there is one.
func (s *Schema) RequiredBy() jsontree.Node {
	if s.requiredBy == 0 {
		return jsontree.Node{}
	}
	return s.Node.Tree().Node(int(s.requiredBy))
}

// linkRequired pairs the entries of required with the properties.
func (s *Schema) linkRequired() {
	list := s.Get(keyword.Required).If(jsontree.Array)
	linked := 0
	for property := range s.Children(keyword.Properties) {
		property.requiredBy = int32(list.Entry(property.Node.Key()).ID())
		if property.requiredBy != 0 {
			linked++
		}
	}
	s.RequiresDeclared = linked == list.Len()
}

// IsDefinition reports whether the schema is a member of $defs or definitions.
func (s *Schema) IsDefinition() bool { return keyword.Containers.Has(s.Via) }

// IsObject reports whether the schema describes an object, by its type or, lacking one, by its properties.
func (s *Schema) IsObject() bool {
	if s.Has(keyword.Type) {
		return s.Types&keyword.Object != 0
	}
	return s.Has(keyword.Properties)
}

// Host returns the outermost schema that describes the same value: a branch of anyOf has its parent as host.
func (s *Schema) Host() *Schema {
	for keyword.InPlace.Has(s.Via) {
		s = s.Parent()
	}
	return s
}

// IsCondition reports whether the schema only tests a value, as under if or not, and so declares no parameter.
func (s *Schema) IsCondition() bool {
	const conditions = keyword.InPlace&^keyword.Combinators | 1<<keyword.Contains | 1<<keyword.PropertyNames
	for ; !s.IsRoot(); s = s.Parent() {
		narrowsDeclared := keyword.Combinators.Has(s.Via) && s.Parent().Has(keyword.Properties)
		if conditions.Has(s.Via) || narrowsDeclared {
			return true
		}
	}
	return false
}

// Path names the value that the schema describes: filter.tags[]. It is "" for the root,
// and inside a definition it starts at the definition's name.
func (s *Schema) Path() string {
	if s.IsRoot() {
		return ""
	}
	if s.IsDefinition() {
		return s.Node.Key()
	}
	switch outer := s.Parent().Path(); s.Via {
	case keyword.Properties:
		return join(outer, s.Node.Key())
	case keyword.Items, keyword.PrefixItems, keyword.Contains, keyword.UnevaluatedItems:
		return outer + "[]"
	case keyword.AdditionalProperties, keyword.PatternProperties, keyword.UnevaluatedProperties:
		return join(outer, "*")
	default:
		return outer
	}
}

func join(outer, name string) string {
	if outer == "" {
		return name
	}
	return outer + "." + name
}

// Definition returns the innermost definition that is or holds the schema, or nil.
func (s *Schema) Definition() *Schema {
	for s != nil && !s.IsDefinition() {
		s = s.Parent()
	}
	return s
}
