package server

import (
	"go.lsp.dev/protocol"

	"tooldef/internal/assist"
)

func definition(_ *client, f *file, params protocol.DefinitionParams) (locations []protocol.Location, _ error) {
	offset := f.offset(params.Position)
	if span, ok := assist.Definition(f.analysis.DocumentAt(offset), offset); ok {
		locations = append(locations, protocol.Location{URI: f.uri, Range: f.rangeOf(span)})
	}
	return locations, nil
}

func references(_ *client, f *file, params protocol.ReferenceParams) (locations []protocol.Location, _ error) {
	offset := f.offset(params.Position)
	for _, span := range assist.References(f.analysis.DocumentAt(offset), offset, params.Context.IncludeDeclaration) {
		locations = append(locations, protocol.Location{URI: f.uri, Range: f.rangeOf(span)})
	}
	return locations, nil
}
