package tooldoc

import (
	"path/filepath"
	"slices"
	"strings"

	"tooldef/internal/jsontree"
	"tooldef/internal/shape"
)

// Field returns the member with a camelCase key or with its snake_case twin, which Gemini takes alike.
func Field(object jsontree.Node, camelCase string) (found jsontree.Node) {
	for member := range object.Members() {
		if key := member.Key(); key == camelCase || len(key) > len(camelCase) && shape.CamelCase(key) == camelCase {
			found = member
		}
	}
	return found
}

func (d *Document) locateIn(node jsontree.Node) {
	if node.Is(jsontree.Array) {
		if node.IsEmpty() || hasChild(node, resemblesTool) {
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
	switch {
	case list.Exists() && (hasChild(list, resemblesTool) || !isTool(node)):
		d.Request = node
		d.addWrappedList(list)
	case resemblesTool(node):
		d.addEntry(node, jsontree.Node{})
	case hasChild(node, isTool):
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

func (d *Document) addWrappedList(list jsontree.Node) {
	isObject := func(node jsontree.Node) bool { return node.Is(jsontree.Object) }
	switch {
	case list.Is(jsontree.Object) && !hasChild(list, isTool) && resemblesTool(list) || declarationsOf(list).Exists():
		d.List = list
		d.addEntry(list, jsontree.Node{})
	case list.IsEmpty(), list.Is(jsontree.Array) && hasChild(list, isObject), hasChild(list, resemblesTool):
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
	if d.passesOver(&tool) {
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

func hasChild(container jsontree.Node, matches func(jsontree.Node) bool) bool {
	for child := range container.Children() {
		if matches(child) {
			return true
		}
	}
	return false
}

// isTool reports whether a node can be nothing but a tool.
func isTool(node jsontree.Node) bool {
	t := classify(node)
	isLabelled := t.NameNode.Is(jsontree.String) || t.Description.Is(jsontree.String)
	switch {
	case t.Kind != Function:
		return t.Kind == Builtin
	case t.declarations.Exists(), t.Node != t.Entry && isLabelled:
		return true
	case t.SchemaMember.Key() == "input_schema", t.SchemaMember.Key() == "inputSchema":
		return true
	}
	return isLabelled && (t.SchemaMember.Exists() || schemaStandIn(t.Node).Exists())
}

// resemblesTool also takes an unfinished tool, where the place says that a tool is expected.
func resemblesTool(node jsontree.Node) bool {
	if isTool(node) {
		return true
	}
	if isAgent := node.Has("tools") || node.Has("model"); isAgent || !node.Get("name").Is(jsontree.String) {
		return false
	}
	isDescribed := node.Get("description").Is(jsontree.String) && !node.Has("version") // a package has a version
	return isDescribed || node.Len() == 1 || node.Has("properties") || node.Has("strict") || node.Get("type").Str() == "function"
}

func isBuiltin(node jsontree.Node) bool { return node.Has("type") && classify(node).Kind == Builtin }

// NestedList returns the first list of tools that lies deeper than Read looks, to suggest as a toolsPath.
func (d *Document) NestedList() jsontree.Node {
	for node := range d.Tree.Root().Subtree() {
		if hasChild(node.If(jsontree.Array), isTool) {
			return node
		}
	}
	return jsontree.Node{}
}

// isUnrelated knows the other programs whose files end in .tools.json: TypeScript and Prompt flow.
func isUnrelated(root jsontree.Node, filename string) bool {
	name := filepath.Base(filename)
	onlyExtends := root.Has("extends") && (root.Len() == 1 || slices.ContainsFunc([]string{"include", "files", "exclude"}, root.Has))
	isTypeScript := strings.HasPrefix(name, "tsconfig.") || root.Has("compilerOptions") || onlyExtends
	isPromptFlow := name == "flow.tools.json" || root.Get("package").Is(jsontree.Object) && root.Get("code").Is(jsontree.Object)
	return isTypeScript || isPromptFlow
}
