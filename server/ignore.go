package server

import (
	"errors"
	"fmt"
	"os"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"tooldef/codeactions"
	"tooldef/diagnostics/rules"
	"tooldef/internal/text"
	"tooldef/internal/wording"
	"tooldef/internal/workspace"
)

type ignoreArgument struct {
	URI  uri.URI `json:"uri"`
	Rule string  `json:"rule"`
	Tool string  `json:"tool"`
}

// ignore changes the text of the config that is in force, and tells the user how it went.
func (s *server) ignore(argument ignoreArgument) error {
	if rules.Named(argument.Rule) == nil {
		return jsonrpc2.ErrInvalidParams
	}
	f := s.documents.file(argument.URI)
	if f == nil || f.path == "" || f.analysis == nil {
		return errNotOpen
	}
	ignore, configPath := codeactions.Ignore{Rule: argument.Rule, Tool: argument.Tool}, s.settings.configPathFor(f.path)
	write := s.ignoreOnDisk
	if s.settings.unsaved[configPath] != nil {
		write = s.ignoreInBuffer
	}
	if err := write(ignore, configPath, f.path); err != nil {
		tellUnchanged(s.client, configPath, err)
	}
	s.documents.publishPending()
	return nil
}

func (s *server) ignoreOnDisk(ignore codeactions.Ignore, configPath, toolPath string) error {
	before, err := workspace.Read(configPath)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	edits, err := ignore.Edits(before, configPath, toolPath)
	if err != nil {
		return err
	}
	if err := workspace.Replace(configPath, before, text.Apply(before, edits)); err != nil {
		return err
	}
	s.documents.recheck(configPath)
	return s.show(ignore.Outcome(configPath) + ".")
}

// ignoreInBuffer adds to the user's unsaved changes, which already beat the disk. Saving them is the user's choice.
func (s *server) ignoreInBuffer(ignore codeactions.Ignore, configPath, toolPath string) error {
	if !s.client.can("workspace.applyEdit") {
		return errors.New("it has unsaved changes")
	}
	doc := s.documents.at(configPath)
	edits, err := ignore.Edits(doc.text, configPath, toolPath)
	if err != nil {
		return err
	}
	edit := s.client.workspaceEdit(doc.fileEdit(edits))
	s.client.applyEdit(edit, func(isApplied bool) {
		if isApplied {
			s.client.tell(protocol.MessageTypeInfo, ignore.Outcome(configPath)+", beside your unsaved changes.")
		} else {
			tellUnchanged(s.client, configPath, errEditRefused)
		}
	})
	return nil
}

func tellUnchanged(c *client, path string, cause error) {
	c.tell(protocol.MessageTypeError, wording.Printable(fmt.Sprintf("%s was not changed: %v.", path, workspace.Cause(cause))))
}
