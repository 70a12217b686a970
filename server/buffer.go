package server

import (
	"cmp"
	"slices"
	"strings"

	"tooldef/internal/text"
)

// buffer is our copy of an editor's text.
type buffer struct {
	text     string
	encoding text.Encoding
	index    *text.Index // nil until it is needed
}

// change replaces a range of the text as the changes before it left it, or the whole text.
type change struct {
	whole      bool
	start, end text.Position
	text       string
}

func (b *buffer) indexed() *text.Index {
	if b.index == nil {
		b.index = text.NewIndex(b.text, b.encoding)
	}
	return b.index
}

func (b *buffer) apply(changes []change) {
	for len(changes) > 0 {
		if changes[0].whole {
			b.text, b.index, changes = changes[0].text, nil, changes[1:]
			continue
		}
		edits := b.leadingRun(changes)
		b.text, b.index, changes = text.Apply(b.text, edits), nil, changes[len(edits):]
	}
}

// leadingRun turns the first changes into edits to the present text, for as long as they move one way through it.
// Editors echo a bulk fix as thousands of such changes, and copying the text for each would be quadratic.
func (b *buffer) leadingRun(changes []change) []text.Edit {
	if edits := b.upwardRun(changes); len(edits) > 1 {
		return edits
	}
	return b.downwardRun(changes)
}

// upwardRun takes changes while each lies before the last, so that its positions still hold.
func (b *buffer) upwardRun(changes []change) []text.Edit {
	edits := []text.Edit{b.edit(changes[0])}
	for _, next := range changes[1:] {
		last := edits[len(edits)-1]
		if next.whole || b.mayJoinLineBreaks(last) || !inOrder(next.start, next.end, b.indexed().Position(last.Start)) {
			break
		}
		edits = append(edits, b.edit(next))
	}
	slices.Reverse(edits)
	return edits
}

// downwardRun takes changes while each lies after the last, and maps its positions back to the present text.
func (b *buffer) downwardRun(changes []change) (edits []text.Edit) {
	// The last edit ends at oldEnd in our text, and at newEnd in the editor's.
	var oldEnd, newEnd text.Position
	for _, next := range changes {
		isAfter := !next.whole && inOrder(newEnd, next.start, next.end)
		if len(edits) > 0 && !isAfter {
			break
		}
		next.start, next.end = shift(next.start, newEnd, oldEnd), shift(next.end, newEnd, oldEnd)
		edit := b.edit(next)
		edits = append(edits, edit)
		if b.mayJoinLineBreaks(edit) {
			break
		}
		newStart := shift(b.indexed().Position(edit.Start), oldEnd, newEnd)
		oldEnd, newEnd = b.indexed().Position(edit.End), advance(newStart, edit.NewText, b.encoding)
	}
	return edits
}

func (b *buffer) edit(c change) text.Edit {
	from, to := b.indexed().Offset(c.start), b.indexed().Offset(c.end)
	return text.Edit{Span: text.Span{Start: min(from, to), End: max(from, to)}, NewText: c.text}
}

// mayJoinLineBreaks reports whether an edit could put a CR before an LF, after which the lines count differently.
func (b *buffer) mayJoinLineBreaks(edit text.Edit) bool {
	return strings.HasSuffix(b.text[:edit.Start], "\r") || strings.HasSuffix(edit.NewText, "\r")
}

func inOrder(positions ...text.Position) bool {
	return slices.IsSortedFunc(positions, func(a, b text.Position) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) })
}

// shift moves a position at or after from, as from moves to to.
func shift(at, from, to text.Position) text.Position {
	if at.Line == from.Line {
		at.Column += to.Column - from.Column
	}
	at.Line += to.Line - from.Line
	return at
}

// advance returns where a text ends if it starts at a position.
func advance(start text.Position, inserted string, encoding text.Encoding) text.Position {
	return shift(text.NewIndex(inserted, encoding).Position(len(inserted)), text.Position{}, start)
}
