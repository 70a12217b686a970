package server

import (
	"context"

	"go.lsp.dev/protocol"

	"tooldef/internal/assist"
)

func (s *server) PrepareRename(_ context.Context, params *protocol.PrepareRenameParams) (protocol.PrepareRenameResult, error) {
	f := s.file(params.TextDocument.URI)
	if f == nil {
		return nil, nil
	}
	span, name, err := assist.PrepareRename(f.Document, f.offset(params.Position))
	if err != nil {
		return nil, err
	}
	return &protocol.PrepareRenamePlaceholder{Range: f.rangeOf(span), Placeholder: name}, nil
}

func (s *server) Rename(_ context.Context, params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	f := s.file(params.TextDocument.URI)
	if f == nil {
		return nil, nil
	}
	edits, err := assist.Rename(f.Document, f.offset(params.Position), params.NewName)
	if err != nil {
		return nil, err
	}
	return s.workspaceEdit(f, edits), nil
}
