package codeactions

import (
	"slices"

	"tooldef/internal/assist"
	"tooldef/internal/config"
	"tooldef/internal/engine"
	"tooldef/internal/text"
	"tooldef/internal/tooldoc"
)

// RenamedBy reports the tool or parameter that edits give a new name, if the settings ignore any findings.
// It reads the edits, so that a rename and a quick-fix that renames carry the ignore entries along alike.
func RenamedBy(a *engine.Analysis, edits []text.Edit) (config.Rename, bool) {
	if len(a.Settings.Rules.Ignores) == 0 {
		return config.Rename{}, false
	}
	for _, edit := range edits {
		doc := a.DocumentAt(edit.Start)
		node := doc.Tree.NodeAt(edit.Start)
		tool := doc.ToolAt(node)
		if tool == nil || tool.Name == "" {
			continue
		}
		schema := tool.SchemaOf(node)
		isOnToolName := node == tool.NameNode && node.Span().Covers(edit.Span)
		isOnSchemaName := assist.IsNamed(schema) && node.KeySpan().Covers(edit.Span)
		if !isOnToolName && !isOnSchemaName {
			continue
		}
		// A rename adds and removes no node, so the node has the same ID after it.
		after := engine.Analyze(text.Apply(a.Source(), edits), a.Settings)
		if after.Tree.Len() != doc.Tree.Len() {
			break
		}
		renamed := after.Tree.Node(node.ID())
		toolAfter := after.DocumentAt(renamed.Span().Start).ToolAt(renamed)
		switch {
		case toolAfter == nil:
		case isOnToolName:
			stays := slices.ContainsFunc(after.Documents, func(list *tooldoc.Document) bool { return list.ToolNamed(tool.Name) != nil })
			return config.Rename{Tool: tool.Name, To: toolAfter.Name, OldNameStays: stays}, true
		case assist.IsNamed(toolAfter.SchemaOf(renamed)):
			path := schema.Path()
			stays := slices.ContainsFunc(toolAfter.Schemas, func(s tooldoc.Schema) bool { return s.Path() == path })
			return config.Rename{Tool: tool.Name, Parameter: path, To: toolAfter.SchemaOf(renamed).Path(), OldNameStays: stays}, true
		}
	}
	return config.Rename{}, false
}
