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
	markdown, span := assist.Hover(f.Document, f.offset(params.Position))
	if markdown == "" {
		return nil, nil
	}
	contents := &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: markdown}
	if s.editor.lists("textDocument.hover.contentFormat", string(protocol.MarkupKindMarkdown)) {
		contents.Kind = protocol.MarkupKindMarkdown
	}
	return &protocol.Hover{Contents: contents, Range: new(f.rangeOf(span))}, nil
}
