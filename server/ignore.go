package server

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"tooldef/codeactions"
	"tooldef/diagnostics/rules"
	"tooldef/internal/config"
	"tooldef/internal/text"
	"tooldef/internal/workspace"
)

type ignoreArgument struct {
	URI  uri.URI `json:"uri"`
	Rule string  `json:"rule"`
	Tool string  `json:"tool"`
}

func (s *server) ignore(argument ignoreArgument) error {
	if rules.Named(argument.Rule) == nil {
		return jsonrpc2.ErrInvalidParams
	}
	f := s.toolFile(argument.URI)
	if f == nil || f.path == "" {
		return errNotOpen
	}
	ignore, path := codeactions.Ignore{Rule: argument.Rule, Tool: argument.Tool}, s.configPathFor(f.path)
	s.changeConfig(path, ignore.Outcome(path), func(source string) ([]text.Edit, error) { return ignore.Edits(source, path, f.path) })
	return nil
}

// configPathFor returns the config that governs a file, or the place for a new one.
func (s *server) configPathFor(path string) string {
	if nearest := s.configsIn("").Nearest(filepath.Dir(path)); nearest != nil {
		return nearest.Path
	}
	return filepath.Join(cmp.Or(s.roots.around(path).path, filepath.Dir(path)), config.FileName)
}

// configChange returns the edits to a config's text, or why there are none.
type configChange func(source string) ([]text.Edit, error)

// changeConfig changes the text of a config that is in force, and tells the user how it went.
func (s *server) changeConfig(path, outcome string, change configChange) {
	apply := s.changeOnDisk
	if s.settings.unsaved[path] != nil {
		apply = s.changeInBuffer
	}
	if err := apply(path, outcome, change); err != nil {
		s.client.tellUnchanged(path, err)
	}
	s.publishPending()
}

func (s *server) changeOnDisk(path, outcome string, change configChange) error {
	before, err := workspace.Read(path)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	edits, err := change(before)
	if err != nil {
		return err
	}
	if err := workspace.Replace(path, before, text.Apply(before, edits)); err != nil {
		return err
	}
	s.recheck(path)
	s.client.tell(protocol.MessageTypeInfo, outcome+".")
	return nil
}

// changeInBuffer adds to the user's unsaved changes, which already beat the disk. Saving them is the user's choice.
func (s *server) changeInBuffer(path, outcome string, change configChange) error {
	if !s.editor.can("workspace.applyEdit") {
		return errors.New("it has unsaved changes")
	}
	doc := s.documents.at(path)
	edits, err := change(doc.text)
	if err != nil {
		return err
	}
	edit := s.editor.workspaceEdit(fileEdit{doc.uri, &doc.version, doc.positions().textEdits(edits)})
	s.client.applyEdit(edit, func(isApplied bool) {
		if isApplied {
			s.client.tell(protocol.MessageTypeInfo, outcome+", beside your unsaved changes.")
		} else {
			s.client.tellUnchanged(path, errors.New("the editor refused the edit"))
		}
	})
	return nil
}
