package server

import (
	"context"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// command names one of the server's commands, each of which takes one argument.
func command(title, name string, argument any) protocol.Command {
	return protocol.Command{Title: title, Command: name, Arguments: []protocol.LSPAny{encode(argument)}}
}

func (s *server) ExecuteCommand(_ context.Context, params *protocol.ExecuteCommandParams) (protocol.LSPAny, error) {
	if params.Command != ignoreCommand || len(params.Arguments) != 1 {
		return nil, jsonrpc2.ErrInvalidParams
	}
	return nil, s.ignore(params.Arguments[0])
}
