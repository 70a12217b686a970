package assist

import (
	"slices"

	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/text"
	"tooldef/internal/tooldoc"
)

// symbol is something with a name: a tool or, if schema is set, one of its schemas.
type symbol struct {
	tool   *tooldoc.Tool
	schema *tooldoc.Schema
	// mention is the key or string under the cursor, with its quotes.
	mention text.Span
}

// IsNamed reports whether a schema is a parameter or a definition.
func IsNamed(s *tooldoc.Schema) bool {
	if s == nil {
		return false
	}
	return s.IsProperty() || s.IsDefinition()
}

// tokenAt returns the member whose key, or the scalar whose value, is at an offset.
func tokenAt(doc *tooldoc.Document, offset int) (node jsontree.Node, isKey bool) {
	node = doc.Tree.NodeAt(offset)
	at := text.Span{Start: offset, End: offset}
	isScalar := node.Exists() && !node.Is(jsontree.Missing) && !node.IsContainer()
	switch {
	case doc.Unrelated:
	case node.IsMember() && node.KeySpan().Touches(at):
		return node, true
	case isScalar && node.Span().Touches(at):
		return node, false
	}
	return jsontree.Node{}, false
}

// symbolAt returns what the key or string at an offset declares or names.
func symbolAt(doc *tooldoc.Document, offset int) (symbol, bool) {
	node, isKey := tokenAt(doc, offset)
	found := symbol{tool: doc.ToolAt(node), mention: node.Span()}
	if isKey {
		found.mention = node.KeySpan()
	}
	switch owner := schemaOwner(doc, node); {
	case !isKey && !node.Is(jsontree.String):
		return symbol{}, false
	case !isKey && slices.Contains(doc.Choice.Names, node):
		found.tool = doc.ToolNamed(node.Str())
		return found, found.tool != nil
	case found.tool == nil:
		return symbol{}, false
	case !isKey && node == found.tool.NameNode:
		return found, true
	case isKey && node == found.tool.Entry && node.Key() == found.tool.Name:
		return found, true
	case owner != nil:
		found.schema = schemaNamed(owner, node, isKey)
	case isKey:
		if field := fieldOf(doc, node); field.Tree() == doc.Tree && field.Key() == node.Key() {
			found.schema = found.tool.SchemaOf(field) // a key in an input example
		}
	}
	return found, found.schema != nil
}

func schemaNamed(tool *tooldoc.Tool, node jsontree.Node, isKey bool) *tooldoc.Schema {
	s := tool.SchemaAround(node)
	switch {
	case isKey && s.Node == node && IsNamed(s):
		return s
	case isKey:
		return nil
	case s.Ref() != nil && s.Ref().Node == node:
		return s.Ref().To
	case node.Parent() != s.Get(keyword.Required):
		return nil
	}
	for _, peer := range append([]*tooldoc.Schema{s}, s.Host().InPlace()...) {
		if property := peer.Get(keyword.Properties).Get(node.Str()); property.Exists() {
			return tool.SchemaOf(property)
		}
	}
	return nil
}

// SchemaAt returns the innermost schema around an offset, or nil.
func SchemaAt(doc *tooldoc.Document, offset int) *tooldoc.Schema {
	return schemaAround(doc, doc.Tree.NodeAt(offset))
}

// ParameterAt returns the parameter that an entry of required names at an offset, or else the innermost around it, or nil.
func ParameterAt(doc *tooldoc.Document, offset int) *tooldoc.Schema {
	s := SchemaAt(doc, offset)
	if found, ok := symbolAt(doc, offset); ok && s != nil && doc.Tree.NodeAt(offset).Parent() == s.Get(keyword.Required) {
		s = found.schema
	}
	for s != nil && !s.IsProperty() {
		s = s.Parent()
	}
	return s
}

// declaration returns the span of the symbol's name or, if it has none, of its opening bracket.
func (s symbol) declaration() text.Span {
	switch {
	case s.schema != nil:
		return nameSpan(s.schema.Node)
	case s.tool.NameNode.Is(jsontree.String):
		return s.tool.NameNode.Span()
	}
	return nameSpan(s.tool.Entry)
}

func nameSpan(node jsontree.Node) text.Span {
	if node.IsMember() {
		return node.KeySpan()
	}
	span := node.Span()
	return text.Span{Start: span.Start, End: min(span.Start+1, span.End)}
}

// Definition returns where the tool, parameter or schema that is named at an offset is declared.
func Definition(doc *tooldoc.Document, offset int) (text.Span, bool) {
	found, ok := symbolAt(doc, offset)
	if !ok {
		return text.Span{}, false
	}
	return found.declaration(), true
}

// References returns the places that name the same thing as the one at an offset, in source order.
func References(doc *tooldoc.Document, offset int, withDeclaration bool) (spans []text.Span) {
	found, ok := symbolAt(doc, offset)
	if !ok {
		return nil
	}
	if withDeclaration {
		spans = append(spans, found.declaration())
	}
	spans = append(spans, found.uses()...)
	slices.SortFunc(spans, func(a, b text.Span) int { return a.Start - b.Start })
	return spans
}

// uses returns the tool choices that name a tool, or the mentions of a schema and the references to it.
func (s symbol) uses() (spans []text.Span) {
	if s.schema == nil {
		for _, chosen := range s.tool.Document.Choice.Names {
			if chosen.Str() == s.tool.Name {
				spans = append(spans, chosen.Span())
			}
		}
		return spans
	}
	for _, mention := range s.schema.Mentions() {
		if mention.IsMember() {
			spans = append(spans, mention.KeySpan())
		} else {
			spans = append(spans, mention.Span())
		}
	}
	for _, ref := range s.schema.Tool.RefsInto(s.schema.Node) {
		if ref.To == s.schema || !s.schema.IsRoot() {
			spans = append(spans, ref.Node.Span())
		}
	}
	return spans
}
