package server

import (
	"path/filepath"
	"slices"

	"go.lsp.dev/protocol"

	"tooldef/codeactions"
	"tooldef/internal/assist"
	"tooldef/internal/config"
	"tooldef/internal/text"
)

func prepareRename(_ *client, f *file, params protocol.PrepareRenameParams) (protocol.PrepareRenameResult, error) {
	offset := f.offset(params.Position)
	span, name, err := assist.PrepareRename(f.analysis.DocumentAt(offset), offset)
	if err != nil {
		return nil, err
	}
	return &protocol.PrepareRenamePlaceholder{Range: f.rangeOf(span), Placeholder: name}, nil
}

func (s *server) rename(_ *client, f *file, params protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	offset := f.offset(params.Position)
	edits, err := assist.Rename(f.analysis.DocumentAt(offset), offset, params.NewName)
	if err != nil {
		return nil, err
	}
	return s.editFor(f, codeactions.Change{Edits: edits}), nil
}

// carryIgnores returns the edits to a file's config that go with edits to the file, if those rename something.
// Without them the next save could remove what the user chose to keep.
func (s *server) carryIgnores(f *file, edits []text.Edit) fileEdit {
	if f.analysis == nil {
		return fileEdit{}
	}
	rename, isRename := codeactions.RenamedBy(f.analysis, edits)
	if !isRename {
		return fileEdit{}
	}
	governing := s.settings.configsIn("").Nearest(filepath.Dir(f.path))
	if governing == nil {
		return fileEdit{}
	}
	rename.Path = f.path
	for _, other := range s.summaries() {
		if other.uri != f.uri && slices.ContainsFunc(other.tools, func(tool toolName) bool { return tool.name == rename.Tool }) {
			rename.Namesakes = append(rename.Namesakes, pathOf(other.uri))
		}
	}
	dir := filepath.Dir(governing.Path)
	if doc := s.documents.at(governing.Path); doc != nil {
		return doc.fileEdit(config.CarryIgnores(doc.text, dir, rename))
	}
	saved := positions{text.NewFileIndex(governing.Source, s.client.encoding)}
	return fileEdit{s.settings.roots.uriOf(governing.Path), nil, saved.textEdits(config.CarryIgnores(governing.Source, dir, rename))}
}
