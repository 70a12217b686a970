package server

import (
	"go.lsp.dev/protocol"

	"tooldef/internal/text"
)

// positions converts between the offsets of one text and the editor's positions.
type positions struct{ index *text.Index }

func (p positions) offset(at protocol.Position) int {
	return p.index.Offset(text.Position{Line: int(at.Line), Column: int(at.Character)})
}

func (p positions) span(r protocol.Range) text.Span {
	start, end := p.offset(r.Start), p.offset(r.End)
	return text.Span{Start: min(start, end), End: max(start, end)}
}

func (p positions) position(offset int) protocol.Position {
	at := p.index.Position(offset)
	return protocol.Position{Line: uint32(at.Line), Character: uint32(at.Column)}
}

func (p positions) rangeOf(span text.Span) protocol.Range {
	return protocol.Range{Start: p.position(span.Start), End: p.position(span.End)}
}

func (p positions) textEdits(edits []text.Edit) []protocol.TextEdit {
	converted := make([]protocol.TextEdit, len(edits))
	for i, edit := range edits {
		converted[i] = protocol.TextEdit{Range: p.rangeOf(edit.Span), NewText: edit.NewText}
	}
	return converted
}
