package server

import (
	"context"
	"errors"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// The server's commands. Each takes one argument.
const (
	// ignoreCommand changes tooldef.json. It is a command, not an edit, because an editor applies an edit
	// to a buffer that it may neither show nor save.
	ignoreCommand = name + ".silence"
	// showCommand shows a text. VS Code's extension takes it over, to open a long one as a page.
	showCommand = name + ".show"
	// applyCommand stands in for a code action in an editor that takes only commands.
	applyCommand = name + ".apply"
)

func command(title, name string, argument any) protocol.Command {
	return protocol.Command{Title: title, Command: name, Arguments: []protocol.LSPAny{encode(argument)}}
}

func (s *server) ExecuteCommand(_ context.Context, params *protocol.ExecuteCommandParams) (protocol.LSPAny, error) {
	if len(params.Arguments) != 1 {
		return nil, jsonrpc2.ErrInvalidParams
	}
	switch argument := params.Arguments[0]; params.Command {
	case ignoreCommand:
		return nil, withDecoded(argument, s.ignore)
	case showCommand:
		return nil, withDecoded(argument, s.client.show)
	case applyCommand:
		return nil, withDecoded(argument, s.apply)
	}
	return nil, jsonrpc2.ErrInvalidParams
}

func withDecoded[T any](raw protocol.LSPAny, run func(T) error) error {
	var argument T
	if protocol.Unmarshal(raw, &argument) != nil {
		return jsonrpc2.ErrInvalidParams
	}
	return run(argument)
}

func (s *server) apply(data actionData) error {
	edit, report, err := s.resolve(data)
	switch {
	case edit == nil && report != "":
		return s.client.show(report)
	case edit == nil:
		return err
	}
	s.client.applyEdit(edit, func(isApplied bool) {
		if !isApplied {
			s.client.tellFailed(data.Title, errors.New("the editor refused the edit"))
		} else if report != "" {
			s.client.tell(protocol.MessageTypeInfo, report)
		}
	})
	return nil
}
