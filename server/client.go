package server

import (
	"context"
	"fmt"
	"log"
	"strings"

	"go.lsp.dev/protocol"

	"tooldef/internal/wording"
	"tooldef/internal/workspace"
)

// client sends messages and requests to the editor. It needs no lock.
type client struct {
	protocol.Client
	life context.Context
	log  *log.Logger
}

// ask sends the editor a request. It does so in the background, because a handler that waited would never read the reply.
func (c *client) ask(request func() error) {
	go survive(c.log, func() { //nolint:errcheck // logged
		if err := request(); err != nil && c.life.Err() == nil {
			c.log.Printf("the editor refused a request: %v", err)
		}
	})
}

// tell shows the user a message.
func (c *client) tell(kind protocol.MessageType, message string) {
	// VS Code turns [label](target) into a link, and a message may hold names from the file.
	message = strings.ReplaceAll(message, "](", "] (")
	_ = c.ShowMessage(c.life, &protocol.ShowMessageParams{Type: kind, Message: name + ": " + message}) // a failed write stops the server
}

func (c *client) tellFailed(title string, cause error) {
	c.tell(protocol.MessageTypeError, title+": nothing was changed, since "+cause.Error())
}

func (c *client) tellUnchanged(path string, cause error) {
	c.tell(protocol.MessageTypeError, wording.Printable(fmt.Sprintf("%s was not changed: %v.", path, workspace.Cause(cause))))
}

func (c *client) show(message string) error {
	c.tell(protocol.MessageTypeInfo, message)
	return nil
}

// applyEdit asks the editor to make an edit. done is called later, without the lock.
func (c *client) applyEdit(edit *protocol.WorkspaceEdit, done func(isApplied bool)) {
	c.ask(func() error {
		result, err := c.ApplyEdit(c.life, &protocol.ApplyWorkspaceEditParams{Edit: *edit})
		done(err == nil && result != nil && result.Applied)
		return err
	})
}

func (c *client) register(method string, options protocol.LSPAny) error {
	registration := protocol.Registration{ID: method, Method: method, RegisterOptions: options}
	return c.RegisterCapability(c.life, &protocol.RegistrationParams{Registrations: []protocol.Registration{registration}})
}
