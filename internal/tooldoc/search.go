package tooldoc

import (
	"strings"

	"tooldef/internal/jsontree"
	"tooldef/internal/shape"
	"tooldef/internal/syntax"
)

// search finds the tools anywhere in a node, each with the list and the request around it.
// It leaves out those that are located already.
func (f *file) search(within jsontree.Node, located *Document) {
	s := &searcher{file: f, located: located, done: located.completeList(), isList: map[jsontree.Node]bool{}}
	s.visit(within)
}

type searcher struct {
	*file
	located *Document
	// done is the latest tool or list that is checked already, and is not searched for further tools.
	done jsontree.Node
	// isList has an entry for each array in which a tool was met.
	isList map[jsontree.Node]bool
}

func (s *searcher) visit(node jsontree.Node) {
	if node.Is(jsontree.Object) && syntax.IsSchemaKey(node.Key()) {
		s.addToolAround(node)
	}
	for child := range node.Children() {
		if child.IsContainer() && !s.done.Contains(child) {
			s.visit(child)
		}
	}
}

// addToolAround adds the tool that has a schema, if there is one, together with its list.
func (s *searcher) addToolAround(schema jsontree.Node) {
	if tool := s.located.ToolAt(schema); tool != nil && tool.SchemaMember.Exists() {
		s.done = tool.Entry
		return
	}
	entry := schema.Parent()
	if shape.WithWrapper(entry.Key()) != nil {
		entry = entry.Parent()
	}
	if tool := classify(entry); !definesTool(tool) && !s.isFaultyTool(&tool) {
		return
	}
	s.done = entry
	array := arrayAround(entry)
	if _, isMet := s.isList[array]; !isMet {
		s.isList[array] = isToolList(array)
		if s.isList[array] {
			s.addSearched(array)
		}
	}
	if !s.isList[array] {
		s.addSearched(entry)
	}
}

// completeList returns the array of tools if each has a schema, so that none can be a wrapper around further tools.
func (d *Document) completeList() jsontree.Node {
	if d.hasTool(func(t *Tool) bool { return !t.SchemaMember.Exists() }) {
		return jsontree.Node{}
	}
	return d.List.If(jsontree.Array)
}

// isToolList is false for an array that holds a tool among other things, such as the arguments of a test.
func isToolList(array jsontree.Node) bool {
	isOther := func(element jsontree.Node) bool { return !element.Is(jsontree.Object) }
	holdsOnlyObjects := array.Exists() && !array.AnyChild(isOther)
	return holdsOnlyObjects || requestAround(array).Exists()
}

// arrayAround returns the array that holds an entry, outside any group or namespace.
func arrayAround(entry jsontree.Node) jsontree.Node {
	list := entry.Parent().If(jsontree.Array)
	holder := list.Parent()
	isInNamespace := list.Key() == "tools" && holder.Get("type").Str() == "namespace"
	isGrouped := IsDeclarationList(list) || isInNamespace
	if isGrouped && holder.Parent().Is(jsontree.Array) {
		return holder.Parent()
	}
	return list
}

// addSearched adds a list, or a tool that is in none.
func (f *file) addSearched(list jsontree.Node) {
	d := f.newList()
	d.IsSearched = true
	if list.Is(jsontree.Array) {
		d.Request = requestAround(list)
		d.addList(list)
		// Short of a request, the app may join the list with others.
		isWhole := !d.IsFound || d.Request.Has("model") || d.IsRequest()
		d.HasUnknownTools = d.HasUnknownTools || !isWhole
	} else {
		d.addEntry(list, jsontree.Node{})
	}
	f.keep(d)
}

func requestAround(list jsontree.Node) jsontree.Node {
	holder := list.Parent()
	switch {
	case list.Key() == "tools" && holder.Key() == shape.Bedrock.ListHolder:
		return holder.Parent()
	case list.Key() == "tools", list.Key() == shape.OpenAI.LegacyList, IsDeclarationList(list):
		return holder
	}
	return jsontree.Node{}
}

// definesTool reports whether an entry has a name, and an object schema under a provider's key.
// Code that only passes on someone else's name and parameters defines nothing.
func definesTool(t Tool) bool {
	schema := unwrappedSchema(&t)
	hasProperties := schema.Get("properties").Is(jsontree.Object)
	switch {
	case t.Kind != Function:
		return false
	case t.NameNode.Is(jsontree.Unknown):
		return schema.Get("properties").Or(StandIn(schema, "properties")).If(jsontree.Object).HasChildren()
	case !t.NameNode.Is(jsontree.String):
		return false
	case isForStreaming(&t):
		return schema.Is(jsontree.Unknown)
	}
	return hasProperties || strings.EqualFold(schema.Get("type").Str(), "object")
}

// unwrappedSchema is SchemaNode for a tool whose shape is not settled yet.
func unwrappedSchema(t *Tool) jsontree.Node {
	return t.SchemaMember.Get(shape.Bedrock.SchemaWrapper).Or(t.SchemaMember)
}

// isForStreaming reports whether a tool may be for Bedrock's speech models, which take the schema as a string.
func isForStreaming(t *Tool) bool {
	schema := t.SchemaMember.Get(shape.Bedrock.SchemaWrapper)
	mayBeString := schema.Is(jsontree.String) || schema.Is(jsontree.Unknown)
	return t.Node.Key() == shape.Bedrock.Wrapper && mayBeString
}

// isFaultyTool reports whether an entry must be meant as a tool, though what it has is no object schema:
// it is described, and its file is claimed code or JSON Lines, or it stands in a request.
func (f *file) isFaultyTool(t *Tool) bool {
	isLabelled := t.NameNode.Is(jsontree.String) && t.Description.Is(jsontree.String)
	if t.Kind != Function || !isLabelled || t.SchemaMember.HasUnknown() || isForStreaming(t) {
		return false
	}
	request := requestAround(arrayAround(t.Entry))
	isSentWithSchema := request.Has("model") && request.Has("messages") && unwrappedSchema(t).HasChildren()
	return (!f.isFound && f.tree.IsSequence()) || isSentWithSchema
}
