package engine

import (
	"iter"
	"slices"

	"tooldef/internal/config"
	"tooldef/internal/tooldoc"
)

// Tools yields the tools of all lists.
func (a *Analysis) Tools() iter.Seq[*tooldoc.Tool] {
	return func(yield func(*tooldoc.Tool) bool) {
		for _, doc := range a.Documents {
			for i := range doc.Tools {
				if !yield(&doc.Tools[i]) {
					return
				}
			}
		}
	}
}

// HasTools reports whether the text holds a tool.
func (a *Analysis) HasTools() bool { return anyHasTools(a.Documents) }

// HoldsTool is Analyze(source, settings).HasTools() without the cost of the rules.
func HoldsTool(source string, settings config.Settings) bool {
	return anyHasTools(read(source, settings))
}

func anyHasTools(lists []*tooldoc.Document) bool {
	return slices.ContainsFunc(lists, func(doc *tooldoc.Document) bool { return len(doc.Tools) > 0 })
}

// DocumentAt returns the list that holds an offset, or whose request does. Elsewhere it returns the first.
func (a *Analysis) DocumentAt(offset int) *tooldoc.Document {
	for node := a.Tree.NodeAt(offset); node.Exists(); node = node.Parent() {
		for _, doc := range a.Documents {
			isLoneTool := len(doc.Tools) > 0 && node == doc.Tools[0].Entry
			if node == doc.List || node == doc.Request || isLoneTool {
				return doc
			}
		}
	}
	return a.Documents[0]
}
