package mcpclient

import (
	"context"
	"encoding/json"
	"sync"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"
)

const (
	methodInitialize = "initialize"
	methodListTools  = "tools/list"
)

// tap is a transport that keeps the server's results as they were sent. The SDK's decoded tools will not do:
// it sorts their keys, drops unknown ones, rounds large numbers, and fails a whole page for one mistyped field.
type tap struct {
	endpoint endpoint
	// abort ends the listing, for the given reason.
	abort context.CancelCauseFunc

	results       sync.Map // the latest json.RawMessage, by method
	otherMessages atomic.Int64
}

// result returns the server's latest result for a method.
func (t *tap) result(method string) gjson.Result {
	stored, _ := t.results.Load(method)
	raw, _ := stored.(json.RawMessage)
	return gjson.ParseBytes(raw)
}

func (t *tap) Connect(ctx context.Context) (mcp.Connection, error) {
	connection, err := t.endpoint.Connect(ctx)
	if err != nil {
		return nil, err
	}
	return &tappedConnection{Connection: connection, tap: t}, nil
}

type tappedConnection struct {
	mcp.Connection
	tap *tap
	// pending is the request that awaits its answer. There is one at a time.
	pending atomic.Pointer[jsonrpc.Request]
}

func (c *tappedConnection) Write(ctx context.Context, message jsonrpc.Message) error {
	if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() {
		c.pending.Store(request)
	}
	return c.Connection.Write(ctx, message)
}

func (c *tappedConnection) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := c.Connection.Read(ctx)
	if err != nil {
		return nil, err
	}
	response, isResponse := message.(*jsonrpc.Response)
	request := c.pending.Load()
	if isResponse && request != nil && response.ID == request.ID {
		c.pending.Store(nil)
		c.tap.keep(request.Method, response)
	} else if c.tap.otherMessages.Add(1) > maxOtherMessages {
		c.tap.abort(errFlood)
		return nil, errFlood
	}
	return message, nil
}

// keep stores a result, and leaves the SDK no tools to decode.
func (t *tap) keep(method string, response *jsonrpc.Response) {
	t.results.Store(method, response.Result)
	if method == methodListTools && response.Error == nil {
		response.Result = json.RawMessage(`{"tools": []}`)
	}
}
