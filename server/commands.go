package server

import (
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

func (s *server) executeCommand(params protocol.ExecuteCommandParams) (any, error) {
	commands := map[string]handler{ignoreCommand: notification(s.ignore), showCommand: notification(s.show), applyCommand: notification(s.apply)}
	run := commands[params.Command]
	if run == nil || len(params.Arguments) != 1 {
		return nil, jsonrpc2.ErrInvalidParams
	}
	return run(params.Arguments[0])
}

func (s *server) show(message string) error {
	s.client.tell(protocol.MessageTypeInfo, message)
	return nil
}

func (s *server) apply(data actionData) error {
	edit, report, err := s.resolve(data)
	switch {
	case edit == nil && report != "":
		return s.show(report)
	case edit == nil:
		return err
	}
	s.client.applyEdit(edit, func(isApplied bool) {
		if !isApplied {
			s.client.tellFailed(data.Title, errEditRefused)
		} else if report != "" {
			s.client.tell(protocol.MessageTypeInfo, report)
		}
	})
	return nil
}
