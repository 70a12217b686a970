package server

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"tooldef/codeactions"
	"tooldef/diagnostics/rules"
	"tooldef/internal/config"
	"tooldef/internal/text"
	"tooldef/internal/wording"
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
	f := s.file(argument.URI)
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
	return filepath.Join(cmp.Or(s.rootOf(path).path, filepath.Dir(path)), config.FileName)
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
		s.tellUnchanged(path, err)
	}
	s.publishPending()
}

func (s *server) changeOnDisk(path, outcome string, change configChange) error {
	before, err := workspace.Read(path)
	isNew := errors.Is(err, os.ErrNotExist)
	if err != nil && !isNew {
		return err
	}
	edits, err := change(before)
	if err != nil {
		return err
	}
	if after := text.Apply(before, edits); isNew {
		err = create(path, after)
	} else {
		err = workspace.Replace(path, before, after)
	}
	if err != nil {
		return err
	}
	s.changed(path)
	s.tell(protocol.MessageTypeInfo, outcome+".")
	return nil
}

// create never overwrites a file, and leaves none behind if it fails.
func create(path, content string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(content)
	if err = cmp.Or(err, file.Close()); err != nil {
		os.Remove(path)
	}
	return err
}

// changeInBuffer adds to the user's unsaved changes, which already beat the disk. Saving them is the user's choice.
func (s *server) changeInBuffer(path, outcome string, change configChange) error {
	if !s.editor.can("workspace.applyEdit") {
		return errors.New("it has unsaved changes")
	}
	doc := s.documentAt(path)
	edits, err := change(doc.text)
	if err != nil {
		return err
	}
	edit := s.workspaceEdit(fileEdit{doc.uri, &doc.version, doc.positions().textEdits(edits)})
	s.applyEdit(edit, func(isApplied bool) {
		if isApplied {
			s.tell(protocol.MessageTypeInfo, outcome+", beside your unsaved changes.")
		} else {
			s.tellUnchanged(path, errors.New("the editor refused the edit"))
		}
	})
	return nil
}

func (s *server) tellUnchanged(path string, cause error) {
	s.tell(protocol.MessageTypeError, wording.Printable(fmt.Sprintf("%s was not changed: %v.", path, workspace.Cause(cause))))
}
