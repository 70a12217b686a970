package server

import (
	"context"

	"go.lsp.dev/protocol"

	"tooldef/internal/assist"
)

func (s *server) InlayHint(_ context.Context, params *protocol.InlayHintParams) ([]protocol.InlayHint, error) {
	hints := []protocol.InlayHint{}
	if f := s.file(params.TextDocument.URI); f != nil {
		for _, hint := range assist.Hints(f.Document, f.span(params.Range)) {
			hints = append(hints, protocol.InlayHint{
				Position:    f.position(hint.Offset),
				Label:       protocol.String(hint.Label),
				PaddingLeft: new(true),
			})
		}
	}
	return hints, nil
}
