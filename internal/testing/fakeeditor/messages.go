package fakeeditor

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"
	"go.lsp.dev/jsonrpc2"
)

func (e *Editor) receive(ctx context.Context, request *jsonrpc2.Request) (any, error) {
	message := Message{strings.Clone(request.Method()), gjson.Parse(string(request.Params()))}
	if message.Params.Exists() && !gjson.Valid(message.Params.Raw) {
		e.t.Errorf("%s has params that are not JSON: %s", message.Method, message.Params.Raw)
	}
	e.record(message)
	if !request.IsCall() {
		return nil, nil
	}
	jsonrpc2.Async(ctx)
	switch {
	case message.Method == "workspace/applyEdit":
		return Object{"applied": e.TryEdit(message.Params.Get("edit")) == nil}, nil
	case e.options.Answer != nil:
		return e.options.Answer(message.Method, message.Params)
	}
	return nil, nil
}

func (e *Editor) record(message Message) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.received = append(e.received, message)
	if message.Method == "textDocument/publishDiagnostics" {
		e.findings[message.Params.Get("uri").Str] = message.Params
	}
	close(e.arrived)
	e.arrived = make(chan struct{})
}

// Call sends a request and returns its result or its error.
func (e *Editor) Call(method string, params any) (gjson.Result, error) {
	ctx, cancel := context.WithTimeout(context.Background(), waitLimit)
	defer cancel()
	var result jsonrpc2.RawMessage
	_, err := e.conn.Call(ctx, method, params, &result)
	return gjson.ParseBytes(result), err
}

// Request is Call for a request that must succeed.
func (e *Editor) Request(method string, params any) gjson.Result {
	e.t.Helper()
	result, err := e.Call(method, params)
	if err != nil {
		e.t.Fatalf("%s: %v", method, err)
	}
	return result
}

// Notify sends a notification.
func (e *Editor) Notify(method string, params any) {
	e.t.Helper()
	e.must(e.conn.Notify(context.Background(), method, params))
}

// Sync returns once the server has handled all that was sent, and has published the findings of the open files.
func (e *Editor) Sync() {
	e.t.Helper()
	e.Request("textDocument/codeAction", Object{"textDocument": Object{"uri": "sync:none"}})
}

// Await returns once a condition holds. It looks again after each message from the server.
func (e *Editor) Await(what string, holds func() bool) {
	e.t.Helper()
	timeout := time.After(waitLimit)
	for {
		e.mu.Lock()
		arrived := e.arrived
		e.mu.Unlock()
		if holds() {
			return
		}
		select {
		case <-arrived:
		case <-timeout:
			e.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// Received returns the params of every request or notification with a method, in order.
func (e *Editor) Received(method string) (params []gjson.Result) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, message := range e.received {
		if message.Method == method {
			params = append(params, message.Params)
		}
	}
	return params
}

// Forget empties the records that Received and Log read. A panic that is still in the log fails the test.
func (e *Editor) Forget() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.received = nil
	e.log.Reset()
}

// AwaitMessage waits until the user is shown a message that holds a text.
func (e *Editor) AwaitMessage(part string) {
	e.t.Helper()
	e.Await("a message with "+part, func() bool {
		return slices.ContainsFunc(e.Received("window/showMessage"), func(m gjson.Result) bool {
			return strings.Contains(m.Get("message").Str, part)
		})
	})
}
