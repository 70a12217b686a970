package tooldiff

import (
	"slices"
	"strings"

	"tooldef/internal/jsontree"
)

// JSON texts for the normalized schemas and fields, in which key order and layout make no difference.

// valueText writes a value of any syntax as JSON. A part that cannot be evaluated becomes a string with its source.
func valueText(node jsontree.Node) string {
	var children []string
	for child := range node.Children() {
		if child.IsMember() {
			children = append(children, member(child.Key(), valueText(child)))
		} else {
			children = append(children, valueText(child))
		}
	}
	if node.Is(jsontree.Object) {
		slices.Sort(children) // key order is no change
	}
	switch unknown := jsontree.Quote(showUnknown(node)); {
	case node.Is(jsontree.Unknown):
		return unknown
	case node.Is(jsontree.Object) && node.IsPartial():
		return object(append(children, unknown+":null"))
	case node.Is(jsontree.Array) && node.IsPartial():
		return array(append(children, unknown))
	case node.Is(jsontree.Object):
		return object(children)
	case node.Is(jsontree.Array):
		return array(children)
	}
	return node.Raw()
}

// asJSON returns a copy of a member, as valueText writes it.
func asJSON(node jsontree.Node) jsontree.Node {
	if !node.Exists() {
		return node
	}
	return jsontree.Parse(object([]string{member(node.Key(), valueText(node))})).Root().First()
}

func member(key, value string) string { return jsontree.Quote(key) + ":" + value }

func object(members []string) string { return "{" + strings.Join(members, ",") + "}" }

func array(elements []string) string { return "[" + strings.Join(elements, ",") + "]" }
