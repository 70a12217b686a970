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
	index := b.indexed()
	editAt := func(start, end text.Position, newText string) text.Edit {
		from, to := index.Offset(start), index.Offset(end)
		return text.Edit{Span: text.Span{Start: min(from, to), End: max(from, to)}, NewText: newText}
	}
	last := editAt(changes[0].start, changes[0].end, changes[0].text)
	edits := []text.Edit{last}
	// newEnd is where the last edit ends in the text that the editor has.
	newEnd := advance(index.Position(last.Start), last.NewText, b.encoding)
	movesDown, movesUp := true, true
	for _, next := range changes[1:] {
		// A CR that meets an LF makes one line break of two, and no position can be worked out.
		if next.whole || strings.HasSuffix(b.text[:last.Start], "\r") || strings.HasSuffix(last.NewText, "\r") {
			break
		}
		start, oldEnd := index.Position(last.Start), index.Position(last.End)
		if movesUp && inOrder(next.start, next.end, start) {
			last, movesDown = editAt(next.start, next.end, next.text), false
		} else if movesDown && inOrder(newEnd, next.start, next.end) {
			last, movesUp = editAt(shift(next.start, newEnd, oldEnd), shift(next.end, newEnd, oldEnd), next.text), false
			newEnd = advance(shift(index.Position(last.Start), oldEnd, newEnd), last.NewText, b.encoding)
		} else {
			break
		}
		edits = append(edits, last)
	}
	if !movesDown {
		slices.Reverse(edits)
	}
	return edits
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
