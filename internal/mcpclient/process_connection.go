package mcpclient

import (
	"context"
	"io"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Connect opens a session on the running server. Closing it leaves the server running for the next.
func (p *process) Connect(context.Context) (mcp.Connection, error) {
	open, closeSession := context.WithCancel(context.Background())
	return &processConnection{process: p, closed: open.Done(), closeSession: closeSession}, nil
}

type processConnection struct {
	process      *process
	closed       <-chan struct{}
	closeSession func()
}

func (c *processConnection) Read(context.Context) (jsonrpc.Message, error) {
	select {
	case message, ok := <-c.process.messages:
		if !ok {
			return nil, c.process.ended
		}
		return message, nil
	case <-c.closed:
		return nil, io.EOF
	}
}

func (c *processConnection) Write(_ context.Context, message jsonrpc.Message) error {
	encoded, err := jsonrpc.EncodeMessage(message)
	if err != nil {
		return err
	}
	_, _ = c.process.stdin.Write(append(encoded, '\n')) // if the server is gone, Read says why
	return nil
}

func (c *processConnection) Close() error {
	c.closeSession()
	return nil
}

func (*processConnection) SessionID() string { return "" }
