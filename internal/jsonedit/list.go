package jsonedit

import (
	"slices"
	"strings"

	"tooldef/internal/jsontree"
	"tooldef/internal/text"
)

// Adding and removing the children of a container that holds only commas and blanks between them.

// appendListEdits makes one edit for each gap between the children that stay.
func (s Style) appendListEdits(edits []text.Edit, container jsontree.Node, steps []*step) []text.Edit {
	if hasTextToKeep(container) {
		return s.appendPreservingEdits(edits, container, steps)
	}
	if !container.First().Exists() {
		filled := Value{kind: container.Kind()}
		for _, step := range steps {
			filled.children = append(filled.children, *step.value)
		}
		return append(edits, text.Edit{Span: container.Span(), NewText: s.replacement(container, filled)})
	}
	at := s.layoutInside(container)
	g := gap{layout: at, container: container, steps: steps}
	insertsLines := func(s *step) bool { return s.action == insert && s.value.copiesLines() }
	if !at.lines && hasLines(container.Parent()) && slices.ContainsFunc(steps, insertsLines) {
		g.layout, g.unfolds = s.layoutOf(container).deeper(), true
	}
	g.added, _ = g.takeSteps(atFront)
	for child := range container.Children() {
		following, isRemoved := g.takeSteps(child.ID())
		if isRemoved {
			g.lastRemoved, g.added = child, append(g.added, following...)
			continue
		}
		edits = g.appendEdit(edits, child)
		g.previous, g.lastRemoved, g.added = child, jsontree.Node{}, following
	}
	last, _ := g.takeSteps(atEnd)
	g.added = append(g.added, last...)
	return g.appendEdit(edits, jsontree.Node{})
}

// gap is the stretch of a container between two children that stay.
type gap struct {
	layout
	container   jsontree.Node
	steps       []*step       // those still to take, by their position
	previous    jsontree.Node // absent at the front
	lastRemoved jsontree.Node
	added       []string
	// unfolds gives each child of a one-line container its own line, because a new child needs several.
	unfolds bool
}

// takeSteps takes the steps up to a position. It returns the text of each child that they add, and whether one removes.
func (g *gap) takeSteps(upTo int) (added []string, removes bool) {
	for ; len(g.steps) > 0 && g.steps[0].position() <= upTo; g.steps = g.steps[1:] {
		if next := g.steps[0]; next.action == remove {
			removes = true
		} else {
			added = append(added, g.child(g.container, *next.value))
		}
	}
	return added, removes
}

func (g *gap) unfolded(next jsontree.Node) text.Edit {
	inside := g.container.Inside()
	opening, closing := g.Newline+g.indent, g.Newline+strings.TrimSuffix(g.indent, g.Indent)
	items := g.added
	if g.previous.Exists() {
		inside.Start, opening, items = g.previous.FullSpan().End, "", slices.Insert(items, 0, "")
	}
	if next.Exists() {
		inside.End, closing, items = next.FullSpan().Start, "", append(items, "")
	}
	return text.Edit{Span: inside, NewText: opening + strings.Join(items, g.separator()) + closing}
}

func (g *gap) appendEdit(edits []text.Edit, next jsontree.Node) []text.Edit {
	if g.unfolds {
		return append(edits, g.unfolded(next))
	}
	if !g.lastRemoved.Exists() && len(g.added) == 0 {
		return edits
	}
	separator := g.separator()
	added := strings.Join(g.added, separator)
	edit := text.Edit{Span: text.Span{Start: g.container.First().FullSpan().Start, End: g.lastRemoved.FullSpan().End}}
	switch {
	case g.previous.Exists():
		edit.Start, edit.End = g.previous.FullSpan().End, g.lastRemoved.Or(g.previous).FullSpan().End
		if added != "" {
			edit.NewText = separator + added
		}
	case next.Exists():
		edit.End = next.FullSpan().Start
		if added != "" {
			edit.NewText = added + separator
		}
	case added != "":
		edit.NewText = added
	default:
		edit.Span = g.container.Inside()
	}
	return append(edits, edit)
}
