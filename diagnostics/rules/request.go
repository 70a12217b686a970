package rules

import (
	"slices"
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/shape"
	"tooldef/internal/tooldoc"
)

// Questions about the request around the tools.

// isFullyKnown reports whether what a node lacks is really absent. A finding on something absent needs that.
func isFullyKnown(node jsontree.Node) bool {
	return node.Exists() && !node.IsGuessed() && !node.IsPartial()
}

// isWholeRequest tells a request as it is sent from a file to which a program adds the rest.
func isWholeRequest(doc *tooldoc.Document) bool {
	return isFullyKnown(doc.Request) && slices.ContainsFunc([]string{"messages", "input", "contents"}, doc.Request.Has)
}

// setting follows a dotted path in the request, in any spelling that its shape allows.
// Where code hides the rest of the way, it returns what hides it, so an absent result is certainly unset.
func setting(doc *tooldoc.Document, path string) jsontree.Node {
	node := doc.Request
	for key := range strings.SplitSeq(path, ".") {
		member := node.Get(key)
		if doc.Shape.Protobuf {
			member = tooldoc.Field(node, key)
		}
		mayHideIt := node.Is(jsontree.Unknown) || node.IsPartial()
		if !member.Exists() && mayHideIt {
			return node
		}
		node = member
	}
	return node
}

// isOff reports whether a setting is certainly false or unset.
func isOff(value jsontree.Node) bool {
	return !value.Exists() || value.IsFalse() || value.IsNull()
}

// functionKind stands for the user's own tools among the types of built-in ones.
const functionKind = "function"

// kindsSent returns functionKind and the type of each built-in tool, as far as the request's own list has them.
func kindsSent(doc *tooldoc.Document) (kinds []string) {
	add := func(kind string) {
		isKnown := kind == functionKind || doc.Shape.Builtin(kind) != nil
		if isKnown && !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	for t := range doc.Sent() {
		if t.Kind == tooldoc.Function {
			add(functionKind)
		} else {
			add(t.BuiltinType)
		}
	}
	if doc.Shape.KeyedBuiltins {
		// One entry can hold several, and functions beside them.
		for entry := range doc.List.Elements() {
			for member := range entry.Members() {
				if member.Is(jsontree.Object) {
					add(shape.CamelCase(member.Key()))
				}
			}
		}
	}
	return kinds
}

// toolsetNames returns the names of a request's toolsets and of their members, which it may use like those of its tools.
func toolsetNames(doc *tooldoc.Document) map[string]bool {
	names := map[string]bool{}
	for t := range doc.Sent() {
		if fact := toolsetFact(t); fact != nil {
			names[fact.Name] = true
			for _, member := range fact.Keys {
				names[member] = true
			}
		}
	}
	return names
}

// toolsetFact returns the members and reserved name of a computer or browser toolset, or nil.
func toolsetFact(t *tooldoc.Tool) *provider.Fact {
	if t.Kind != tooldoc.Builtin {
		return nil
	}
	fact, _ := t.Document.Owner.Deciding(provider.ToolsetConfig, factLists(t.BuiltinType))
	return fact
}

// wholeList points at a file's list of tools or, where it has none, at the file.
func wholeList(doc *tooldoc.Document) diagnostics.Anchor {
	return diagnostics.Lacking(doc.List.Or(doc.Tree.Root()))
}
