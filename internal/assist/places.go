package assist

import (
	"slices"

	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/shape"
	"tooldef/internal/tooldoc"
)

// What a node is, by its place. The document knows only the tools that are far enough along to be recognised,
// so these also take an empty object where a tool is expected.

// schemaOwner returns the tool, or the output of one, in whose schema a node lies, or nil.
func schemaOwner(doc *tooldoc.Document, node jsontree.Node) *tooldoc.Tool {
	tool := doc.ToolAt(node)
	switch {
	case tool == nil:
		return nil
	case tool.Output != nil && tool.Output.SchemaNode().Contains(node):
		return tool.Output
	case tool.Root() == nil || !tool.Root().Node.Contains(node):
		return nil
	case tool.Shape.SchemaWrapper != "" && tool.Root().Node == tool.SchemaMember: // the wrapper is still to be typed
		return nil
	}
	return tool
}

// schemaAround returns the innermost schema that is or holds a node, or nil.
func schemaAround(doc *tooldoc.Document, node jsontree.Node) *tooldoc.Schema {
	if owner := schemaOwner(doc, node); owner != nil {
		return owner.SchemaAround(node)
	}
	return nil
}

// isList reports whether an array holds tools.
func isList(doc *tooldoc.Document, node jsontree.Node) bool {
	switch holder := doc.ToolAt(node); {
	case !node.Is(jsontree.Array):
		return false
	case node == doc.List, node == doc.Tree.Root():
		return true
	case holder != nil:
		return holder.BuiltinType == "namespace" && node == holder.Entry.Get("tools")
	}
	if tooldoc.IsDeclarationList(node) {
		return true
	}
	hasListKey := node.Key() == "tools" || node.Key() == "functions"
	return hasListKey && !doc.Choice.Node.Contains(node)
}

// isEntry reports whether an object is a tool or the wrapper of one.
func isEntry(doc *tooldoc.Document, node jsontree.Node) bool {
	if tool := doc.ToolAt(node); tool != nil {
		return tool.Entry == node && tool.Kind != tooldoc.Malformed
	}
	isOnlyValue := node == doc.Tree.Root() && !doc.List.Exists() && !doc.Request.Exists()
	standsForTool := isOnlyValue || isList(doc, node.Parent())
	return node.Is(jsontree.Object) && standsForTool
}

// partialTool is a tool as far as it is typed.
type partialTool struct {
	shape *shape.Shape
	// builtin is the provider's fact, if the tool is one of its own.
	builtin     *provider.Fact
	builtinType string
	// isWrapper marks an entry that holds the tool under a key, and not the tool's own members.
	isWrapper bool
}

// partialToolAt reports false unless the object holds the keys of a tool, or wraps them.
func partialToolAt(doc *tooldoc.Document, object jsontree.Node) (partialTool, bool) {
	if wrapping := shape.WithWrapper(object.Key()); wrapping != nil && object.Is(jsontree.Object) && isEntry(doc, object.Parent()) {
		return partialTool{shape: wrapping}, true
	}
	if !isEntry(doc, object) {
		return partialTool{}, false
	}
	partial, tool := partialTool{shape: shapeOfList(doc, object.Parent())}, doc.ToolAt(object)
	if tool != nil {
		partial.shape = tool.Shape
		partial.builtin, partial.builtinType = partial.shape.Builtin(tool.BuiltinType), tool.BuiltinType
	}
	willWrap := wrapsTools(doc, partial.shape, object.Parent()) && !object.Has("name")
	wrapsAlready := tool != nil && tool.Node != object
	partial.isWrapper = willWrap || wrapsAlready
	return partial, true
}

func shapeOfList(doc *tooldoc.Document, list jsontree.Node) *shape.Shape {
	if tooldoc.IsDeclarationList(list) {
		return shape.Gemini
	}
	return doc.Shape
}

// wrapsTools reports whether the entries of a list hold their tools under a key.
func wrapsTools(doc *tooldoc.Document, s *shape.Shape, list jsontree.Node) bool {
	isBare := func(t tooldoc.Tool) bool {
		return t.Entry.Parent() == list && !t.IsWrapped() && t.SchemaMember.Exists()
	}
	if mayBeBare := s.LegacyList != "" || s.Group != ""; mayBeBare {
		return list.Key() != "functions" && !tooldoc.IsDeclarationList(list) && !slices.ContainsFunc(doc.Tools, isBare)
	}
	return s.Wrapper != ""
}

// fieldOf returns the JSON Schema that describes a value outside the tools' schemas: from the provider's data or,
// in an input example, from the tool.
func fieldOf(doc *tooldoc.Document, node jsontree.Node) jsontree.Node {
	if node.Exists() && node == doc.Choice.Node {
		return doc.Shape.ChoiceField()
	}
	return fieldIn(doc, node.Parent(), node.Key())
}

// fieldIn is fieldOf for a child that need not exist.
func fieldIn(doc *tooldoc.Document, container jsontree.Node, key string) jsontree.Node {
	if !container.Exists() {
		return jsontree.Node{}
	}
	if partial, ok := partialToolAt(doc, container); ok {
		return partial.shape.FieldOf(partial.builtinType, key)
	}
	tool := doc.ToolAt(container)
	if tool != nil && container == tool.Extra("input_examples") {
		return tool.SchemaNode()
	}
	field := resolved(tool, fieldOf(doc, container))
	if container.Is(jsontree.Array) {
		return field.Get("items")
	}
	properties := field.Get("properties")
	return properties.Get(key).Or(properties.Get(shape.CamelCase(key))).Or(field.Get("additionalProperties").If(jsontree.Object))
}

// resolved follows the references of a field that is one of a tool's schemas.
func resolved(tool *tooldoc.Tool, field jsontree.Node) jsontree.Node {
	if tool != nil && field.Tree() == tool.Document.Tree {
		if s := tool.SchemaOf(field); s != nil {
			return s.Resolved().Node
		}
	}
	return field
}
