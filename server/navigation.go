package server

import (
	"context"

	"go.lsp.dev/protocol"

	"tooldef/internal/assist"
)

func (s *server) Definition(_ context.Context, params *protocol.DefinitionParams) (protocol.DefinitionResult, error) {
	locations := protocol.LocationSlice{}
	if f := s.file(params.TextDocument.URI); f != nil {
		if span, ok := assist.Definition(f.Document, f.offset(params.Position)); ok {
			locations = append(locations, protocol.Location{URI: f.uri, Range: f.rangeOf(span)})
		}
	}
	return locations, nil
}

func (s *server) References(_ context.Context, params *protocol.ReferenceParams) ([]protocol.Location, error) {
	locations := []protocol.Location{}
	if f := s.file(params.TextDocument.URI); f != nil {
		for _, span := range assist.References(f.Document, f.offset(params.Position), params.Context.IncludeDeclaration) {
			locations = append(locations, protocol.Location{URI: f.uri, Range: f.rangeOf(span)})
		}
	}
	return locations, nil
}
