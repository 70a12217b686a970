package server

import (
	"context"

	"go.lsp.dev/protocol"

	"tooldef/internal/assist"
)

func (s *server) Hover(_ context.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	f := s.file(params.TextDocument.URI)
	if f == nil {
		return nil, nil
	}
	markup, kind := assist.PlainText, protocol.MarkupKindPlainText
	if s.editor.lists("textDocument.hover.contentFormat", string(protocol.MarkupKindMarkdown)) {
		markup, kind = assist.Markdown, protocol.MarkupKindMarkdown
	}
	explanation, span := markup.Hover(f.Document, f.offset(params.Position))
	if explanation == "" {
		return nil, nil
	}
	return &protocol.Hover{Contents: &protocol.MarkupContent{Kind: kind, Value: explanation}, Range: new(f.rangeOf(span))}, nil
}
