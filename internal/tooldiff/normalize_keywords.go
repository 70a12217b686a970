package tooldiff

import (
	"slices"

	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsonschema/reference"
	"tooldef/internal/jsonschema/validate"
	"tooldef/internal/jsontree"
)

// writeConstraint writes a keyword that constrains a value, and reports whether it could read all of it.
func (n *normalizer) writeConstraint(s *schemaWriter, k keyword.Keyword, value jsontree.Node) bool {
	isExclusiveBound := k == keyword.ExclusiveMinimum || k == keyword.ExclusiveMaximum
	switch {
	case k == keyword.Ref, k == keyword.DynamicRef, k == keyword.RecursiveRef:
		return n.writeReference(s, k, value)
	case k == keyword.Type:
		return writeType(s, value)
	case k == keyword.Items && value.Is(jsontree.Array):
		return n.writeTuple(s, value)
	case isExclusiveBound && value.Is(jsontree.Bool):
		return true // draft 4's form, which writeNumber takes up
	}
	switch k.Takes() {
	case keyword.TakesNumeral, keyword.TakesPositive, keyword.TakesCount:
		return n.writeNumber(s, k, value)
	case keyword.TakesSchema:
		s.set(k.String(), n.schema(value))
		return true
	case keyword.TakesSchemaList, keyword.TakesSchemaMap, keyword.TakesDependencyMap:
		return n.writeSubschemas(s, k, value)
	default:
		listsNonNames := k == keyword.Required && !holdsOnlyStrings(value)
		isReadable := k.Fits(value) && !value.HasUnknown() && !listsNonNames
		if isReadable {
			s.set(k.String(), valueText(value))
		}
		return isReadable
	}
}

func holdsOnlyStrings(list jsontree.Node) bool {
	return !list.AnyElement(func(element jsontree.Node) bool { return !element.Is(jsontree.String) })
}

func (n *normalizer) writeReference(s *schemaWriter, k keyword.Keyword, value jsontree.Node) bool {
	target, status := n.resolver.Resolve(value.Str())
	if k == keyword.Ref && value.Is(jsontree.String) && status == reference.Resolved {
		s.set("$ref", n.define(target))
		return true
	}
	if status != reference.External || n.resolver.Root.Has("$id") {
		s.addUnreadable(n.digest())
	}
	return false
}

func writeType(s *schemaWriter, value jsontree.Node) bool {
	names := []jsontree.Node{value}
	if value.Is(jsontree.Array) {
		names = slices.Collect(value.Elements())
	}
	var meant []string
	for _, name := range names {
		typ := keyword.TypeMeant(name.Str())
		if typ == 0 {
			return false
		}
		meant = append(meant, jsontree.Quote(typ.Names()[0]))
	}
	if meant == nil || value.IsPartial() {
		return false
	}
	s.set("type", array(meant))
	return true
}

// writeTuple writes the form that items had before 2020-12.
func (n *normalizer) writeTuple(s *schemaWriter, items jsontree.Node) bool {
	if s.written["prefixItems"].Exists() || !n.writeSubschemas(s, keyword.PrefixItems, items) {
		return false
	}
	if rest := s.written["additionalItems"]; rest.Exists() {
		s.set("items", n.schema(rest))
	}
	return true
}

func (n *normalizer) writeNumber(s *schemaWriter, k keyword.Keyword, value jsontree.Node) bool {
	if n.isOpenAPI && value.Is(jsontree.String) { // protobuf quotes its large integers
		quoted := jsontree.Parse(value.Str())
		if len(quoted.Errors) > 0 {
			return false
		}
		value = quoted.Root()
	}
	if !k.Fits(value) || validate.Exact(value) == nil {
		return false
	}
	switch {
	case k == keyword.Minimum && s.written["exclusiveMinimum"].IsTrue():
		k = keyword.ExclusiveMinimum
	case k == keyword.Maximum && s.written["exclusiveMaximum"].IsTrue():
		k = keyword.ExclusiveMaximum
	}
	s.set(k.String(), value.Raw())
	return true
}

func (n *normalizer) writeSubschemas(s *schemaWriter, k keyword.Keyword, value jsontree.Node) bool {
	if !k.Fits(value) {
		return false
	}
	if value.IsPartial() {
		s.addUnreadable(member(k.String(), unreadSource(value)))
	}
	var children []string
	for child := range value.Children() {
		switch {
		case !child.IsMember():
			children = append(children, n.schema(child))
		case value.Get(child.Key()) != child: // a later member has the same key
		case k == keyword.Dependencies && child.Is(jsontree.Array):
			children = append(children, member(child.Key(), valueText(child)))
		default:
			children = append(children, member(child.Key(), n.schema(child)))
		}
	}
	if value.Is(jsontree.Array) {
		s.set(k.String(), array(children))
	} else {
		s.set(k.String(), object(children))
	}
	return true
}
