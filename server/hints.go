package server

import (
	"context"

	"go.lsp.dev/protocol"

	"tooldef/internal/assist"
)

func (s *server) InlayHint(_ context.Context, params *protocol.InlayHintParams) ([]protocol.InlayHint, error) {
	hints := []protocol.InlayHint{}
	f := s.assistedFile(params.TextDocument.URI)
	if f == nil {
		return hints, nil
	}
	for _, doc := range f.Documents {
		for _, hint := range assist.Hints(doc, f.span(params.Range)) {
			hints = append(hints, protocol.InlayHint{Position: f.position(hint.Offset), Label: protocol.String(hint.Label), PaddingLeft: new(true)})
		}
	}
	return hints, nil
}
