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
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"
	"go.lsp.dev/jsonrpc2"
)

// waitLimit only ends a test that would hang.
const waitLimit = 60 * time.Second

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
		log := e.Log()
		hasPanicked := strings.Contains(log, "internal error")
		explainsFailure := t.Failed() && log != ""
		if hasPanicked || explainsFailure {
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

// Exited waits for the server to end, and returns its error.
func (e *Editor) Exited() error {
	e.t.Helper()
	select {
	case <-e.exited:
	case <-time.After(waitLimit):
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
