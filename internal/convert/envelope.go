package convert

import (
	"slices"

	"tooldef/internal/jsonedit"
	"tooldef/internal/jsontree"
	"tooldef/internal/shape"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

// entries converts every tool, and returns the new list.
func (c *converter) entries() (entries []jsonedit.Value) {
	c.isWholeList = true
	c.hasToolSearch = slices.ContainsFunc(c.doc.Tools, func(t tooldoc.Tool) bool { return t.Shape.JobOf(t.BuiltinType) == shape.ToolSearch })
	var declarations []jsonedit.Value
	for i := range c.doc.Tools {
		t := &c.doc.Tools[i]
		if t.Scope.Exists() && c.handled[t.Scope.ID()] == fullyHandled {
			continue // its namespace was copied whole
		}
		isInMap := t.Entry.IsMember() && t.Entry.Parent() == c.doc.List
		if isInMap && t.Entry.Key() != t.Name && t.Kind == tooldoc.Function {
			c.addLoss(t.Entry, Dropped, "its key "+wording.Quote(t.Entry.Key())+" has no place in an array")
		}
		if t.Scope.Is(jsontree.Array) && t.Kind == tooldoc.Function {
			c.addLoss(t.Entry, Changed, "it moves from an earlier search result into the list")
		}
		if converted := c.tool(t); c.to.Group != "" && t.Kind == tooldoc.Function {
			declarations = append(declarations, converted...)
		} else {
			entries = append(entries, converted...)
		}
	}
	if declarations != nil {
		return append([]jsonedit.Value{c.to.Grouped(declarations...)}, entries...)
	}
	return entries
}

// envelope puts the list in the nearest thing to the file's own envelope: one tool, an array or an object.
func (c *converter) envelope(entries []jsonedit.Value) jsonedit.Value {
	root := c.doc.Tree.Root()
	switch {
	case c.doc.Request.Exists():
		return c.wrapper(jsonedit.Array(entries...).Named("tools"))
	case c.doc.Tools[0].Entry == root && len(entries) == 1:
		return entries[0]
	}
	return jsonedit.Array(entries...)
}

// wrapper keeps the author's own keys beside the tools. The rest of a request or of a JSON-RPC reply
// belongs to the old provider, and is listed as dropped.
func (c *converter) wrapper(list jsonedit.Value) jsonedit.Value {
	converted := append([]jsonedit.Value{list}, c.choice()...)
	if c.to.ListHolder != "" {
		converted = []jsonedit.Value{jsonedit.Object(converted...).Named(c.to.ListHolder)}
	}
	old := c.doc.Request
	isForOldProvider := c.doc.IsRequest() && c.doc.Shape != c.to
	keepsOthers := old == c.doc.Tree.Root() && !isForOldProvider
	var members []jsonedit.Value
	for member := range old.Members() {
		switch {
		case c.handled[member.ID()] != unhandled: // the new members go where the first of the old ones was
			members = append(members, converted...)
			converted = nil
		case keepsOthers && !isAboutTools(member):
			c.markHandled(member)
			members = append(members, jsonedit.Copy(member))
		}
	}
	return jsonedit.Object(append(members, converted...)...)
}

// isAboutTools reports whether a member of a request holds the tools, or says how they are chosen.
func isAboutTools(member jsontree.Node) bool {
	return slices.Contains([]string{"tools", "toolConfig", "toolChoice", "functionCall", "parallelToolCalls"},
		shape.CamelCase(member.Key()))
}
