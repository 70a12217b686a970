package jsonedit

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"tooldef/internal/jsontree"
	"tooldef/internal/text"
)

// Edits returns the plan as small, sorted, disjoint edits to the tree's source.
// A change inside a node that the plan removes or replaces is dropped.
func (p *Plan) Edits() []text.Edit {
	if p.IsEmpty() {
		return nil
	}
	tree := p.steps[0].node.Tree()
	style := StyleOf(tree)
	edits := make([]text.Edit, 0, len(p.steps))
	var listSteps []*step
	for i := range p.steps {
		switch s := &p.steps[i]; s.action {
		case remove, insert:
			listSteps = append(listSteps, s)
		case replace:
			edits = append(edits, text.Edit{Span: s.node.Span(), NewText: style.replacement(s.node, *s.value)})
		case rename:
			edits = append(edits, text.Edit{Span: s.node.KeySpan(), NewText: spellKey(s.node.Parent(), s.key)})
		case splice:
			edits = append(edits, *s.edit)
		case hold, reserve:
		}
	}
	slices.SortStableFunc(listSteps, func(a, b *step) int {
		return cmp.Or(a.container().ID()-b.container().ID(), a.place()-b.place())
	})
	for len(listSteps) > 0 {
		container, count := listSteps[0].container(), 1
		for count < len(listSteps) && listSteps[count].container() == container {
			count++
		}
		if container.Exists() {
			edits = style.appendListEdits(edits, container, listSteps[:count])
		}
		listSteps = listSteps[count:]
	}
	return outermost(edits, tree.Source)
}

// Cost counts the nodes that Edits visits: one for each step, and the children of each list that grows or shrinks.
func (p *Plan) Cost() int {
	cost, counted := len(p.steps), map[jsontree.Node]bool{}
	for i := range p.steps {
		s := &p.steps[i]
		changesList := s.action == remove || s.action == insert
		if list := s.container(); changesList && !counted[list] {
			counted[list] = true
			cost += list.Len()
		}
	}
	return cost
}

func (s *step) container() jsontree.Node {
	if s.action == remove {
		return s.node.Parent()
	}
	return s.node
}

// place orders the steps of one container by the ID of the child that they remove or follow.
func (s *step) place() int {
	switch {
	case s.action == remove:
		return s.node.ID()
	case s.after == s.node:
		return atEnd
	}
	return s.after.ID()
}

// The places before and after all children.
const (
	atFront = 0
	atEnd   = math.MaxInt
)

func outermost(edits []text.Edit, src string) []text.Edit {
	slices.SortStableFunc(edits, func(a, b text.Edit) int {
		return cmp.Or(a.Start-b.Start, min(a.Len(), 1)-min(b.Len(), 1), b.End-a.End)
	})
	kept, end := edits[:0], 0
	for _, edit := range edits {
		if edit.Start < end {
			continue
		}
		end = edit.End
		edit = edit.Trim(src)
		if edit.Len() > 0 || edit.NewText != "" {
			kept = append(kept, edit)
		}
	}
	return kept
}

func (s Style) replacement(node jsontree.Node, value Value) string {
	if !value.isContainer() {
		return scalarInPlaceOf(node, value)
	}
	at := s.slotOf(node)
	if node.First().Exists() && !hasLines(node) && !value.copiesLines() {
		at.lines = false
	}
	return at.format(value, false)
}

// scalarInPlaceOf spells a scalar. In source code, a string that only grows keeps its quotes and its lines.
func scalarInPlaceOf(node jsontree.Node, value Value) string {
	spelling := node.Spelling()
	if spelling != nil && node.Str() != "" {
		if addition, grows := strings.CutPrefix(jsontree.Parse(value.raw).Root().Str(), node.Str()); grows {
			if extended, ok := spelling.Extend(node.Written(), addition); ok {
				return extended
			}
		}
	}
	return value.scalar(spelling, node.Key())
}

// appendListEdits makes one edit for each gap between the children that stay.
func (s Style) appendListEdits(edits []text.Edit, container jsontree.Node, steps []*step) []text.Edit {
	if hasTextToKeep(container) {
		return s.appendCarefulEdits(edits, container, steps)
	}
	if !container.First().Exists() {
		filled := Value{kind: container.Kind()}
		for _, step := range steps {
			filled.children = append(filled.children, *step.value)
		}
		return append(edits, text.Edit{Span: container.Span(), NewText: s.replacement(container, filled)})
	}
	at := s.slotInside(container)
	g := gap{slot: at, container: container}
	if !at.lines && hasLines(container.Parent()) && slices.ContainsFunc(steps, func(s *step) bool { return s.action == insert && s.value.copiesLines() }) {
		g.slot, g.unfolds = s.slotOf(container).deeper(), true
	}
	take := func(upTo int) (removed bool) {
		for ; len(steps) > 0 && steps[0].place() <= upTo; steps = steps[1:] {
			if steps[0].action == remove {
				removed = true
			} else {
				g.added = append(g.added, g.child(container, *steps[0].value))
			}
		}
		return removed
	}
	take(atFront)
	for child := range container.Children() {
		before := len(g.added)
		if take(child.ID()) {
			g.lastRemoved = child
			continue
		}
		following := slices.Clone(g.added[before:])
		g.added = g.added[:before]
		edits = g.appendEdit(edits, child)
		g.previous, g.lastRemoved, g.added = child, jsontree.Node{}, following
	}
	take(atEnd)
	return g.appendEdit(edits, jsontree.Node{})
}

// gap is the stretch of a container between two children that stay.
type gap struct {
	slot
	container   jsontree.Node
	previous    jsontree.Node // absent at the front
	lastRemoved jsontree.Node
	added       []string
	// unfolds gives each child of a one-line container its own line, because a new child needs several.
	unfolds bool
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
