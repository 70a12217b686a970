package server

import (
	"context"

	"go.lsp.dev/protocol"

	"tooldef/internal/assist"
)

func (s *server) Definition(_ context.Context, params *protocol.DefinitionParams) (protocol.DefinitionResult, error) {
	locations := protocol.LocationSlice{}
	if f := s.assistedFile(params.TextDocument.URI); f != nil {
		offset := f.offset(params.Position)
		if span, ok := assist.Definition(f.DocumentAt(offset), offset); ok {
			locations = append(locations, protocol.Location{URI: f.uri, Range: f.rangeOf(span)})
		}
	}
	return locations, nil
}

func (s *server) References(_ context.Context, params *protocol.ReferenceParams) ([]protocol.Location, error) {
	locations := []protocol.Location{}
	if f := s.assistedFile(params.TextDocument.URI); f != nil {
		offset := f.offset(params.Position)
		for _, span := range assist.References(f.DocumentAt(offset), offset, params.Context.IncludeDeclaration) {
			locations = append(locations, protocol.Location{URI: f.uri, Range: f.rangeOf(span)})
		}
	}
	return locations, nil
}
