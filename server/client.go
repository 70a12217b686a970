package server

import (
	"context"
	"errors"
	"log"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// client is the editor: what it can do, and the way to send it messages. It needs no lock.
type client struct {
	protocol.Client
	capabilities
	conn jsonrpc2.Conn
	// ctx ends when the server does. Everything that waits, or writes to the editor, uses it.
	ctx context.Context
	log *log.Logger
}

var errEditRefused = errors.New("the editor refused the edit")

// ask sends the editor a request. It does so in the background, because a handler that waited would never read the reply.
func (c *client) ask(request func() error) {
	go catchPanic(c.log, func() {
		if err := request(); err != nil && c.ctx.Err() == nil {
			c.log.Printf("the editor refused a request: %v", err)
		}
	})
}

func (c *client) publishDiagnostics(params jsonrpc2.RawMessage) {
	_ = c.conn.Notify(c.ctx, protocol.MethodTextDocumentPublishDiagnostics, params) // a failed write stops the server
}

// tell shows the user a message.
func (c *client) tell(kind protocol.MessageType, message string) {
	// VS Code turns [label](target) into a link, and a message may hold names from the file.
	message = strings.ReplaceAll(message, "](", "] (")
	_ = c.ShowMessage(c.ctx, &protocol.ShowMessageParams{Type: kind, Message: name + ": " + message}) // a failed write stops the server
}

func (c *client) tellFailed(title string, cause error) {
	c.tell(protocol.MessageTypeError, title+": nothing was changed, since "+cause.Error())
}

// applyEdit asks the editor to make an edit. done is called later, without the lock.
func (c *client) applyEdit(edit *protocol.WorkspaceEdit, done func(isApplied bool)) {
	c.ask(func() error {
		result, err := c.ApplyEdit(c.ctx, &protocol.ApplyWorkspaceEditParams{Edit: *edit})
		done(err == nil && result != nil && result.Applied)
		return err
	})
}

func (c *client) register(method string, options protocol.LSPAny) error {
	registration := protocol.Registration{ID: method, Method: method, RegisterOptions: options}
	return c.RegisterCapability(c.ctx, &protocol.RegistrationParams{Registrations: []protocol.Registration{registration}})
}
