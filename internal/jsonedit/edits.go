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
		return cmp.Or(a.container().ID()-b.container().ID(), a.position()-b.position())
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

// position orders the steps of one container by the ID of the child that they remove or follow.
func (s *step) position() int {
	switch {
	case s.action == remove:
		return s.node.ID()
	case s.after == s.node:
		return atEnd
	}
	return s.after.ID()
}

// The positions before and after all children.
const (
	atFront = 0
	atEnd   = math.MaxInt
)

// byStart orders edits by their start. At one offset insertions go first, and then the longest edit.
func byStart(a, b text.Edit) int {
	switch {
	case a.Start != b.Start:
		return a.Start - b.Start
	case a.Len() == 0 || b.Len() == 0:
		return a.Len() - b.Len()
	}
	return b.Len() - a.Len()
}

// outermost sorts the edits, drops those inside another, and trims each to the bytes that it changes.
func outermost(edits []text.Edit, src string) []text.Edit {
	slices.SortStableFunc(edits, byStart)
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
	at := s.layoutOf(node)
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
