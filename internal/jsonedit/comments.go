package jsonedit

import (
	"strings"

	"tooldef/internal/jsontree"
	"tooldef/internal/text"
)

// hasTextToKeep reports whether more than commas and blanks may stand between a container's children,
// or whether a comma has a meaning of its own there, as in the tuple ("a",).
func hasTextToKeep(container jsontree.Node) bool {
	return container.IsPartial() || isTuple(container) || container.Tree().HasComment(container.Inside())
}

// preservingList edits such a container one child and one comma at a time, and touches nothing between them.
type preservingList struct {
	layout
	container jsontree.Node
	tree      *jsontree.Tree
	edits     []text.Edit
	// remaining counts the children still to be written, old and new.
	remaining     int
	endsWithComma bool
	removedUpTo   int
}

func (s Style) appendPreservingEdits(edits []text.Edit, container jsontree.Node, steps []*step) []text.Edit {
	l := preservingList{layout: s.layoutInside(container), container: container, tree: container.Tree(), edits: edits}
	removed, added := map[jsontree.Node]bool{}, map[jsontree.Node][]Value{}
	last := lastChild(container)
	for _, step := range steps {
		switch {
		case step.action == remove:
			removed[step.node] = true
		case step.after == container:
			added[last] = append(added[last], *step.value)
			l.remaining++
		default:
			added[step.after] = append(added[step.after], *step.value)
			l.remaining++
		}
	}
	l.remaining += container.Len() - len(removed)
	isTupleOfOne := isTuple(container) && l.remaining == 1
	l.endsWithComma = commaAfter(last) >= 0 || isTupleOfOne
	l.insert(container.Inside().Start, added[jsontree.Node{}])
	for child := range container.Children() {
		if removed[child] {
			l.insert(l.remove(child), added[child])
		} else {
			l.insert(l.keep(child), added[child])
		}
	}
	return l.edits
}

func (l *preservingList) replace(start, end int, replacement string) {
	l.edits = append(l.edits, text.Edit{Span: text.Span{Start: start, End: end}, NewText: replacement})
}

// nextComma counts off one child, and returns the comma that it needs, or "".
func (l *preservingList) nextComma() string {
	l.remaining--
	if l.remaining > 0 || l.endsWithComma {
		return ","
	}
	return ""
}

// keep gives a child the comma that it needs, and returns the offset after both.
func (l *preservingList) keep(child jsontree.Node) int {
	end, comma := child.FullSpan().End, commaAfter(child)
	wantsComma := l.nextComma() != ""
	switch {
	case l.container.IsPartial(): // what follows may be a spread
	case wantsComma && comma < 0:
		l.replace(end, end, ",")
	case !wantsComma && comma >= 0:
		l.replace(comma, comma+1, "")
	}
	return max(end, comma+1)
}

// remove deletes a child with its comma, and with its lines if it has them to itself. It returns the offset after them.
func (l *preservingList) remove(child jsontree.Node) int {
	source, span, comma := l.tree.Source, child.FullSpan(), commaAfter(child)
	if comma >= 0 && !l.tree.HasComment(text.Span{Start: span.End, End: comma}) {
		span.End, comma = comma+1, -1
	}
	before := strings.TrimRight(source[:span.Start], " \t")
	after := strings.TrimLeft(source[span.End:], " \t")
	startsLine := strings.HasSuffix(before, "\n")
	switch {
	case startsLine && startsWithLineBreak(after):
		span.Start, span.End = len(strings.TrimSuffix(before[:len(before)-1], "\r")), len(source)-len(after)
	case startsLine, span.Start == l.container.Inside().Start:
		span.End = len(source) - len(after)
	default:
		span.Start = len(before)
	}
	span.Start = max(span.Start, l.removedUpTo) // a neighbour may have taken the blanks between the two
	l.removedUpTo = span.End
	l.replace(span.Start, span.End, "")
	if comma >= 0 {
		l.replace(comma, comma+1, "")
	}
	return max(span.End, comma+1)
}

// insert adds children after an offset: on lines of their own, below any comment that ends the line.
func (l *preservingList) insert(offset int, values []Value) {
	separator := " "
	if end := skipComments(l.tree, offset, " \t"); l.lines && startsWithLineBreak(l.tree.Source[end:]) {
		offset, separator = end, l.Newline+l.indent
	}
	for _, value := range values {
		l.replace(offset, offset, separator+l.child(l.container, value)+l.nextComma())
	}
}

func startsWithLineBreak(s string) bool {
	return strings.HasPrefix(s, "\n") || strings.HasPrefix(s, "\r\n")
}

// skipComments returns the offset after any comments and blanks.
func skipComments(tree *jsontree.Tree, offset int, blanks string) int {
	for {
		offset = len(tree.Source) - len(strings.TrimLeft(tree.Source[offset:], blanks))
		comment, found := tree.CommentAt(offset)
		if !found {
			return offset
		}
		offset = comment.End
	}
}

// commaAfter returns the offset of the comma that follows a child, or -1.
func commaAfter(child jsontree.Node) int {
	if !child.Exists() {
		return -1
	}
	next := skipComments(child.Tree(), child.FullSpan().End, " \t\r\n")
	if !strings.HasPrefix(child.Tree().Source[next:], ",") {
		return -1
	}
	return next
}

func lastChild(container jsontree.Node) (last jsontree.Node) {
	for child := range container.Children() {
		last = child
	}
	return last
}
