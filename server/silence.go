package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"tooldef/diagnostics"
	"tooldef/diagnostics/rules"
	"tooldef/internal/config"
	"tooldef/internal/text"
	"tooldef/internal/wording"
	"tooldef/internal/workspace"
)

// silenceCommand changes tooldef.json. It is a command, not an edit, because an editor applies an edit
// to a buffer that it may neither show nor save.
const silenceCommand = name + ".silence"

// silence is the command's argument. Without a tool, the rule is turned off.
type silence struct {
	URI  uri.URI `json:"uri"`
	Rule string  `json:"rule"`
	Tool string  `json:"tool"`
}

func silenceActions(f *file, d *diagnostics.Diagnostic, nameRule bool) (actions []action) {
	if f.path == "" || isSyntaxError(d) || d.Rule == diagnostics.InternalError {
		return nil
	}
	offer := func(title, tool string) {
		if nameRule {
			title += " (" + d.Rule.Name + ")"
		}
		command := &protocol.Command{
			Title:     title,
			Command:   silenceCommand,
			Arguments: []protocol.LSPAny{encode(silence{f.uri, d.Rule.Name, tool})},
		}
		actions = append(actions, action{title: title, finding: d, command: command})
	}
	if d.Tool != nil && d.Tool.Name != "" {
		offer("Ignore this rule for this tool", d.Tool.Name)
	}
	offer("Turn off this rule", "")
	return actions
}

func (s *server) ExecuteCommand(_ context.Context, params *protocol.ExecuteCommandParams) (protocol.LSPAny, error) {
	var wish silence
	if params.Command != silenceCommand || len(params.Arguments) != 1 || protocol.Unmarshal(params.Arguments[0], &wish) != nil ||
		rules.Named(wish.Rule) == nil {
		return nil, jsonrpc2.ErrInvalidParams
	}
	f := s.file(wish.URI)
	if f == nil || f.path == "" {
		return nil, errNotOpen
	}
	path := s.configPathFor(f.path)
	change := s.silenceOnDisk
	if s.settings.unsaved[path] != nil {
		change = s.silenceInBuffer
	}
	if err := change(wish, path); err != nil {
		s.tellUnchanged(path, err)
	}
	s.publishPending()
	return nil, nil
}

// configPathFor returns the config that governs a file, or the place for a new one.
func (s *server) configPathFor(path string) string {
	if nearest := s.configsIn("").Nearest(filepath.Dir(path)); nearest != nil {
		return nearest.Path
	}
	return filepath.Join(cmp.Or(s.disk.rootOf(path), filepath.Dir(path)), config.FileName)
}

func (s *server) silenceOnDisk(wish silence, path string) error {
	before, err := workspace.Read(path)
	isNew := errors.Is(err, os.ErrNotExist)
	if err != nil && !isNew {
		return err
	}
	edits, err := wish.edits(before, path)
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
	s.changedOnDisk(path)
	s.tell(protocol.MessageTypeInfo, wish.outcome(path)+".")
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

// silenceInBuffer adds to the user's unsaved changes, which already beat the disk. Saving them is the user's choice.
func (s *server) silenceInBuffer(wish silence, path string) error {
	if !s.editor.can("workspace.applyEdit") {
		return errors.New("it has unsaved changes")
	}
	doc := s.documentAt(path)
	edits, err := wish.edits(doc.text, path)
	if err != nil {
		return err
	}
	params := &protocol.ApplyWorkspaceEditParams{Edit: *s.editOf(doc.uri, doc.version, doc.positions().textEdits(edits))}
	s.ask(func() error {
		result, err := s.client.ApplyEdit(s.life, params)
		if err == nil && result != nil && result.Applied {
			s.tell(protocol.MessageTypeInfo, wish.outcome(path)+", beside your unsaved changes.")
		} else {
			s.tellUnchanged(path, errors.New("the editor refused the edit"))
		}
		return err
	})
	return nil
}

func (s *server) tellUnchanged(path string, cause error) {
	s.tell(protocol.MessageTypeError, wording.Printable(fmt.Sprintf("%s was not changed: %v.", path, workspace.Cause(cause))))
}

// edits returns the change to the text of the config at a path.
func (wish silence) edits(source, path string) ([]text.Edit, error) {
	if wish.Tool == "" {
		return config.TurnOff(source, wish.Rule)
	}
	file, err := filepath.Rel(filepath.Dir(path), pathOf(wish.URI))
	if err != nil {
		return nil, err
	}
	return config.IgnoreForTool(source, wish.Rule, wish.Tool, file)
}

func (wish silence) outcome(path string) string {
	if wish.Tool == "" {
		return wish.Rule + " is now off in " + wording.Printable(path)
	}
	return wish.Rule + " is now ignored for " + wording.Quote(wish.Tool) + " of this file, in " + wording.Printable(path)
}
