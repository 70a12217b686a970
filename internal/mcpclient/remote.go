package mcpclient

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	versionHeader = "Mcp-Protocol-Version"
	// deleteGrace is how long we wait for a server to confirm the end of a session.
	deleteGrace = 250 * time.Millisecond
)

// remote is a server at a URL.
type remote struct {
	server Server
	origin *url.URL
	tap    *tap

	received   atomic.Int64 // bytes
	connection atomic.Pointer[mcp.Connection]
}

func newRemote(server Server, tap *tap) (*remote, error) {
	origin, err := url.Parse(server.URL)
	if err != nil || !IsURL(server.URL) || origin.Host == "" {
		return nil, errors.New("its URL is not a valid one that starts with http:// or https://")
	}
	return &remote{server: server, origin: origin, tap: tap}, nil
}

// IsURL reports whether an argument is meant as a server's URL.
func IsURL(argument string) bool {
	scheme, _, found := strings.Cut(strings.ToLower(argument), "://")
	return found && (scheme == "http" || scheme == "https")
}

func (r *remote) Connect(ctx context.Context) (mcp.Connection, error) {
	client := &http.Client{Transport: r}
	var transport mcp.Transport = &mcp.StreamableClientTransport{
		Endpoint: r.server.URL, HTTPClient: client, MaxEventSize: maxOutput, DisableStandaloneSSE: true,
	}
	isSecondTry := r.connection.Load() != nil
	if r.server.UsesSSE || (isSecondTry && strings.HasSuffix(r.origin.Path, "/sse")) {
		transport = &mcp.SSEClientTransport{Endpoint: r.server.URL, HTTPClient: client, MaxEventSize: maxOutput}
	}
	connection, err := transport.Connect(ctx)
	if err == nil {
		r.connection.Store(&connection)
	}
	return connection, err
}

func (r *remote) close() string {
	if connection := r.connection.Load(); connection != nil {
		closed := make(chan error, 1)
		go func() { closed <- (*connection).Close() }()
		select {
		case <-closed:
		case <-time.After(deleteGrace):
		}
	}
	return ""
}

// RoundTrip sends a request with the user's headers, and only to the host that the user named.
func (r *remote) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.URL.Scheme != r.origin.Scheme || !strings.EqualFold(request.URL.Host, r.origin.Host) {
		return nil, &Error{Reason: "it points on to " + request.URL.Scheme + "://" + request.URL.Host + ", which is not followed"}
	}
	response, err := http.DefaultTransport.RoundTrip(r.withHeaders(request))
	if err != nil {
		return nil, err
	}
	if err := r.failureIn(response); err != nil {
		response.Body.Close()
		return nil, err
	}
	response.Body = &countedBody{ReadCloser: response.Body, remote: r}
	return response, nil
}

func (r *remote) withHeaders(request *http.Request) *http.Request {
	request = request.Clone(request.Context())
	for name, value := range r.server.Headers {
		request.Header.Set(name, value)
	}
	// The SDK tells the agreed revision only to a connection of its own, which the tap hides.
	revision := r.tap.result(methodInitialize).Get("protocolVersion").Str
	if revision != "" && request.Header.Get(versionHeader) == "" {
		request.Header.Set(versionHeader, revision)
	}
	return request
}

// failureIn words a status of failure, unless the body may be an error of the protocol.
func (r *remote) failureIn(response *http.Response) error {
	status := fmt.Sprintf("HTTP %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	mediaType, _, _ := strings.Cut(response.Header.Get("Content-Type"), ";")
	switch response.StatusCode {
	case http.StatusUnauthorized, http.StatusForbidden:
		err := &Error{Reason: "it wants a login (" + status + `). Give it a valid token in an "Authorization" header`}
		r.tap.abort(err) // a second try with the same credentials could count against the account
		return err
	case http.StatusBadRequest, http.StatusNotFound:
		if mediaType == "application/json" {
			return nil
		}
	case http.StatusOK:
		if mediaType == "text/html" {
			return &Error{Reason: "it answers with a web page, which may be a login or the wrong path"}
		}
	}
	if response.StatusCode >= http.StatusBadRequest {
		return &Error{Reason: "it answers with " + status}
	}
	return nil
}

// countedBody ends the listing when a server's answers, taken together, pass maxOutput.
type countedBody struct {
	io.ReadCloser
	remote *remote
}

func (b *countedBody) Read(buffer []byte) (int, error) {
	count, err := b.ReadCloser.Read(buffer)
	if b.remote.received.Add(int64(count)) >= maxOutput {
		b.remote.tap.abort(errFlood)
		return 0, errFlood
	}
	return count, err
}
