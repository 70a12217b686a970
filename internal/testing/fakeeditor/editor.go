// Package fakeeditor drives the server in tests, over real pipes, as an editor would. It keeps its own buffers,
// counts positions by itself, and really applies edits. It waits for messages, never for time to pass.
package fakeeditor

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"
	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"
)

// patience only ends a test that would hang.
const patience = 60 * time.Second

// Object is a JSON object to send.
type Object = map[string]any

// Server has the signature of server.Serve.
type Server func(ctx context.Context, stdin io.Reader, stdout, stderr io.Writer) error

// Options describes the editor. The zero Options is Full capabilities in an empty workspace.
type Options struct {
	// Capabilities is the JSON of the client's capabilities.
	Capabilities string
	// Files are written to the workspace before the server starts. Names use forward slashes.
	Files map[string]string
	// Folders names the workspace folders, if they are not just Dir. An empty list that is not nil means none.
	Folders []string
	// Initialize adds to the params of initialize, or replaces some of them.
	Initialize Object
	// Answer, if set, answers the server's requests other than workspace/applyEdit. The default is null.
	Answer func(method string, params gjson.Result) (any, error)
}

// Editor is a running editor and its server. Names of files are relative to Dir, or whole URIs.
type Editor struct {
	// Dir is the temporary folder that holds the workspace.
	Dir string
	// Capabilities is what the server said that it can do.
	Capabilities gjson.Result
	// Stdin is the server's input, for tests of broken messages.
	Stdin io.WriteCloser

	t        testing.TB
	options  Options
	conn     jsonrpc2.Conn
	encoding string
	exited   chan struct{}
	exitErr  error

	mu       sync.Mutex
	arrived  chan struct{} // closed and replaced with each message
	log      bytes.Buffer
	received []Message
	findings map[string]gjson.Result // the last publishDiagnostics, by URI
	buffers  map[string]*buffer      // by URI
}

// Message is a request or notification from the server.
type Message struct {
	Method string
	Params gjson.Result
}

// Start runs a server and initializes it. It stops when the test ends.
func Start(t testing.TB, serve Server, options Options) *Editor {
	t.Helper()
	e := Connect(t, serve, options)
	if options.Capabilities == "" {
		options.Capabilities = Full
	}
	if options.Folders == nil {
		options.Folders = []string{"."}
	}
	folders := []Object{}
	for _, folder := range options.Folders {
		folders = append(folders, Object{"uri": e.URI(folder), "name": folder})
	}
	params := Object{"processId": nil, "rootUri": nil, "workspaceFolders": folders, "capabilities": json.RawMessage(options.Capabilities)}
	maps.Copy(params, options.Initialize)
	e.Capabilities = e.Request("initialize", params).Get("capabilities")
	e.encoding = e.Capabilities.Get("positionEncoding").Str
	e.Notify("initialized", Object{})
	return e
}

// Connect runs a server and sends it nothing.
func Connect(t testing.TB, serve Server, options Options) *Editor {
	t.Helper()
	e := &Editor{
		Dir: t.TempDir(), t: t, options: options, exited: make(chan struct{}), arrived: make(chan struct{}),
		findings: map[string]gjson.Result{}, buffers: map[string]*buffer{},
	}
	for name, content := range options.Files {
		e.WriteFile(name, content)
	}
	stdin, toServer, err := os.Pipe()
	e.must(err)
	fromServer, stdout, err := os.Pipe()
	e.must(err)
	e.Stdin = toServer
	go func() {
		e.exitErr = serve(context.Background(), stdin, stdout, logWriter{e})
		stdin.Close()
		stdout.Close()
		close(e.exited)
	}()
	e.conn = jsonrpc2.NewConn(jsonrpc2.NewStream(struct {
		io.Reader
		io.WriteCloser
	}{fromServer, toServer}))
	e.conn.Go(context.Background(), e.receive)
	t.Cleanup(func() {
		toServer.Close()
		_ = e.Exited() // the tests that care have looked
		fromServer.Close()
		if log := e.Log(); t.Failed() && log != "" || strings.Contains(log, "internal error") {
			t.Errorf("the server's log:\n%s", log)
		}
	})
	return e
}

func (e *Editor) must(err error) {
	e.t.Helper()
	if err != nil {
		e.t.Fatal(err)
	}
}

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
	ctx, cancel := context.WithTimeout(context.Background(), patience)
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
	timeout := time.After(patience)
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

// Exited waits for the server to end, and returns its error.
func (e *Editor) Exited() error {
	e.t.Helper()
	select {
	case <-e.exited:
	case <-time.After(patience):
		e.t.Fatal("the server did not end")
	}
	return e.exitErr
}

// Log returns what the server wrote to stderr.
func (e *Editor) Log() string {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.log.String()
}

type logWriter struct{ *Editor }

func (w logWriter) Write(line []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.log.Write(line)
}

// Path returns where a file of the workspace is.
func (e *Editor) Path(name string) string { return filepath.Join(e.Dir, filepath.FromSlash(name)) }

// URI returns the URI of a file. A name with a colon is one already.
func (e *Editor) URI(name string) string {
	if strings.Contains(name, ":") {
		return name
	}
	return string(uri.File(e.Path(name)))
}

// WriteFile writes a file behind the editor's back.
func (e *Editor) WriteFile(name, content string) {
	e.t.Helper()
	e.must(os.MkdirAll(filepath.Dir(e.Path(name)), 0o755))
	e.must(os.WriteFile(e.Path(name), []byte(content), 0o644))
}

// ReadFile returns a file as it is on disk.
func (e *Editor) ReadFile(name string) string {
	e.t.Helper()
	content, err := os.ReadFile(e.Path(name))
	e.must(err)
	return string(content)
}
