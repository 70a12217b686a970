package tooldoc

import (
	"slices"

	"tooldef/internal/jsontree"
	"tooldef/internal/shape"
)

// Field returns the member with a camelCase key or with its snake_case twin, which Gemini takes alike.
func Field(object jsontree.Node, camelCase string) (found jsontree.Node) {
	for member := range object.Members() {
		key := member.Key()
		isSnakeCase := len(key) > len(camelCase) && shape.CamelCase(key) == camelCase
		if key == camelCase || isSnakeCase {
			found = member
		}
	}
	return found
}

// locateIn reads a node as an array of tools, a request or wrapper, one tool, or a map of tools keyed by name.
func (d *Document) locateIn(node jsontree.Node) {
	if node.Is(jsontree.Array) {
		if node.IsEmpty() || node.AnyChild(resemblesTool) {
			d.addList(node)
		}
		return
	}
	if isBuiltin(node) {
		d.addEntry(node, jsontree.Node{})
		return
	}
	if result := node.Get("result"); result.Has("tools") {
		node = result
	}
	list := node.Get("tools").Or(node.Get("toolConfig").Get("tools")).Or(node.Get("functions")).Or(declarationsOf(node))
	isWrapper := list.Exists() && !isTool(node)
	switch {
	case isWrapper, list.AnyChild(resemblesTool):
		d.Request = node
		d.addWrappedList(list)
	case resemblesTool(node):
		d.addEntry(node, jsontree.Node{})
	case node.AnyChild(isTool):
		d.List = node
		for member := range node.Members() {
			if isTool(member) {
				d.addEntry(member, jsontree.Node{})
			}
		}
	}
	d.locateInHistory(node)
}

// locateInHistory finds the tools that a request defines in its messages or input items.
func (d *Document) locateInHistory(request jsontree.Node) {
	for item := range request.Get("input").Elements() {
		for entry := range item.Get("tools").Elements() {
			d.Request = request
			d.addEntry(entry, entry.Parent())
		}
	}
	for message := range request.Get("messages").Elements() {
		for block := range message.Get("content").Elements() {
			if entry := block.Get("tool").Get("definition"); entry.Exists() && block.Get("type").Str() == "tool_addition" {
				d.Request = request
				d.addEntry(entry, block)
			}
		}
	}
}

// addWrappedList reads what a request or wrapper has in the place of its list.
func (d *Document) addWrappedList(list jsontree.Node) {
	isLoneTool := list.Is(jsontree.Object) && !list.AnyChild(isTool) && resemblesTool(list)
	switch {
	case isLoneTool, declarationsOf(list).Exists():
		d.List = list
		d.addEntry(list, jsontree.Node{})
	case list.IsEmpty(), list.AnyElement(isObject), list.AnyChild(resemblesTool):
		d.addList(list)
	}
}

func (d *Document) addList(list jsontree.Node) {
	d.List, d.HasUnknownTools = list, list.IsPartial()
	d.Tools = slices.Grow(d.Tools, min(list.Len(), MaxTools))
	for entry := range list.Children() {
		d.addEntry(entry, jsontree.Node{})
	}
}

func (d *Document) addEntry(entry, scope jsontree.Node) {
	d.Overflows = len(d.Tools) == MaxTools
	if d.Overflows {
		return
	}
	tool := classify(entry)
	tool.Document, tool.Scope = d, scope
	if !d.isCheckedAsTool(&tool) {
		d.HasUnknownTools = true
		return
	}
	if tool.declarations.Exists() {
		if tool.declarations.Is(jsontree.Object) {
			d.addEntry(tool.declarations, scope)
		}
		for declaration := range tool.declarations.Elements() {
			d.addEntry(declaration, scope)
		}
		return
	}
	d.Tools = append(d.Tools, tool)
	if tool.Type.Str() == "namespace" {
		for member := range entry.Get("tools").Elements() {
			d.addEntry(member, entry)
		}
	}
}

func declarationsOf(entry jsontree.Node) jsontree.Node { return Field(entry, "functionDeclarations") }

// NestedList returns the first list of tools that lies deeper than Read looks, to suggest as a toolsPath.
func (d *Document) NestedList() jsontree.Node {
	for node := range d.Tree.Root().Subtree() {
		if node.AnyElement(isTool) {
			return node
		}
	}
	return jsontree.Node{}
}
