// Package mcpclient asks a live MCP server for its tools. It never calls one.
// It is the only package that opens a connection or starts a server.
package mcpclient

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"tooldef/internal/jsontree"
)

// Server says how to reach a server: by a Command, or else by a URL.
type Server struct {
	// Name is what a client's config calls the server.
	Name string

	Command []string
	Env     map[string]string // added to our own
	Dir     string

	URL     string
	Headers map[string]string
	// UsesSSE picks the transport that came before Streamable HTTP.
	UsesSSE bool

	// variables holds the values that were put in for ${VAR}, and problem why the config's entry cannot be used.
	variables []string
	problem   error
}

// Listing is a server's answer.
type Listing struct {
	// ServerName is what the server calls itself. It may be empty.
	ServerName string
	// JSON is {"tools": [...]}, indented, with each tool of each page as the server spelt it.
	JSON  string
	Tools int
	// IsMasked reports that JSON repeated a header's or a variable's value, which was masked.
	IsMasked bool
}

// Error is why a server's tools could not be listed. It holds no header's or variable's value.
type Error struct {
	Reason string
	// Stderr is the last lines that the server wrote to its standard error.
	Stderr []string
}

func (e *Error) Error() string { return e.Reason }

// LastLines returns up to count lines from the end of Stderr. If it must cut, it leaves out Node's stack frames,
// which would crowd out the cause above them.
func (e *Error) LastLines(count int) []string {
	lines := slices.Clone(e.Stderr)
	if len(lines) > count {
		lines = slices.DeleteFunc(lines, func(line string) bool { return strings.HasPrefix(line, "    at ") })
	}
	return lines[max(len(lines)-count, 0):]
}

// The limits past which a server is given up on.
const (
	maxOutput        = 2 * jsontree.MaxSize
	maxPages         = 1_000
	maxOtherMessages = 10_000
)

var (
	errFlood    = &Error{Reason: "it floods its output"}
	errTooLarge = errors.New("its list is over the limit of 32 MB")
)

// endpoint is a way to reach a server, which can be connected to more than once.
type endpoint interface {
	mcp.Transport
	// close ends all that the endpoint started, and returns the end of the server's standard error.
	close() (stderr string)
}

// List returns a server's tools, or an *Error. When it returns, the processes that it started have been ended.
func List(ctx context.Context, server Server, timeout time.Duration) (*Listing, error) {
	ctx, stopTimer := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("it gave no list within %s, which --timeout sets", timeout))
	defer stopTimer()
	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	if ctx.Err() != nil {
		return nil, &Error{Reason: context.Cause(ctx).Error()}
	}

	secrets := secretsOf(server)
	tap := &tap{abort: abort}
	var err error
	if tap.endpoint, err = open(server, tap); err != nil {
		return nil, &Error{Reason: secrets.redact(err.Error())}
	}
	listing, err := untilDone(ctx, func() (*Listing, error) { return ask(ctx, tap) })
	stderr := tap.endpoint.close()
	if err != nil {
		return nil, &Error{Reason: secrets.redact(err.Error()), Stderr: tidyLines(secrets.redact(stderr))}
	}
	masked := secrets.mask(listing.JSON)
	listing.JSON, listing.IsMasked = masked, masked != listing.JSON
	listing.ServerName = secrets.maskText(listing.ServerName)
	return listing, nil
}

func open(server Server, tap *tap) (endpoint, error) {
	switch {
	case server.problem != nil:
		return nil, server.problem
	case len(server.Command) > 0:
		return startProcess(server, tap.abort)
	default:
		return newRemote(server, tap)
	}
}

// untilDone returns as soon as the context ends, with its cause. The SDK would first wait for its own clean-up.
func untilDone(ctx context.Context, work func() (*Listing, error)) (*Listing, error) {
	var listing *Listing
	done := make(chan error, 1)
	go func() {
		var err error
		listing, err = work()
		done <- err
	}()
	select {
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	case err := <-done:
		if err != nil {
			return nil, cmp.Or(context.Cause(ctx), err)
		}
		return listing, nil
	}
}

// layOut joins the tools into one text.
func layOut(tools [][]byte) (string, error) {
	joined := slices.Concat([]byte(`{"tools":[`), bytes.Join(tools, []byte(",")), []byte("]}\n"))
	var indented bytes.Buffer
	if err := json.Indent(&indented, joined, "", "  "); err != nil {
		return "", fmt.Errorf("its list is not JSON: %w", err)
	}
	if indented.Len() > jsontree.MaxSize {
		return "", errTooLarge
	}
	return indented.String(), nil
}
