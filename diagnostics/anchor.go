package diagnostics

import (
	"tooldef/internal/jsontree"
	"tooldef/internal/text"
	"tooldef/internal/tooldoc"
)

// Anchor is where a finding points: a node, and the part of it to underline.
type Anchor struct {
	Node jsontree.Node
	Span text.Span
	// lacking marks a finding on what the node lacks. One node can lack several things.
	lacking bool
}

// Key underlines a member's key, or what Value would if it has none.
func Key(node jsontree.Node) Anchor {
	if !node.IsMember() {
		return Value(node)
	}
	return Anchor{Node: node, Span: node.KeySpan()}
}

// Value underlines a scalar. Of an object or array it underlines the key, or else the opening bracket.
func Value(node jsontree.Node) Anchor {
	span := node.Span()
	isShortAndEmpty := node.IsEmpty() && span.Len() <= len("{ }")
	if node.IsContainer() && !isShortAndEmpty {
		span.End = span.Start + 1
		if node.IsMember() {
			span = node.KeySpan()
		}
	}
	return Anchor{Node: node, Span: span}
}

// Lacking points at a node that lacks something, and underlines its key.
func Lacking(node jsontree.Node) Anchor {
	anchor := Key(node)
	anchor.lacking = true
	return anchor
}

// LackingIn points at a tool that lacks a member, and underlines its name.
func LackingIn(tool *tooldoc.Tool) Anchor {
	anchor := Lacking(tool.Node)
	if name := tool.NameNode.If(jsontree.String).Or(tool.Type.If(jsontree.String)); name.Exists() {
		anchor.Span = name.Span()
	}
	return anchor
}

// Within underlines a span that is not a whole key or value.
func Within(node jsontree.Node, span text.Span) Anchor {
	return Anchor{Node: node, Span: span, lacking: true}
}
