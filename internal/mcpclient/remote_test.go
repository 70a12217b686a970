package mcpclient

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"tooldef/internal/testing/fakeserver"
)

const token = "dummy-token"

// serve returns a server on loopback, to be asked with a token.
func serve(t *testing.T, handler http.HandlerFunc) Server {
	listener := httptest.NewServer(handler)
	t.Cleanup(func() {
		listener.CloseClientConnections()
		listener.Close()
	})
	return Server{URL: listener.URL, Headers: map[string]string{"Authorization": "Bearer " + token}}
}

func TestTheOfficialServerOverHTTP(t *testing.T) {
	official := func(*http.Request) *mcp.Server { return sdkServer() }
	for path, handler := range map[string]http.Handler{
		"/sessions":  mcp.NewStreamableHTTPHandler(official, nil),
		"/stateless": mcp.NewStreamableHTTPHandler(official, &mcp.StreamableHTTPOptions{Stateless: true, JSONResponse: true}),
		"/sse":       mcp.NewSSEHandler(official, nil),
	} {
		t.Run(path[1:], func(t *testing.T) {
			server := serve(t, handler.ServeHTTP)
			server.URL += path
			if listing := mustList(t, server); names(listing) != `["a","b","c"]` {
				t.Errorf("got %s", listing.JSON)
			}
		})
	}
}

func TestHeadersAndTheAgreedRevisionAreSent(t *testing.T) {
	for behaviour, revision := range map[string]string{"sound": "2024-11-05", "current-only": "2026-07-28"} {
		var last atomic.Pointer[http.Header]
		listing := mustList(t, serve(t, func(w http.ResponseWriter, r *http.Request) {
			last.Store(&r.Header)
			fakeserver.Handler(behaviour, "{}")(w, r)
		}))
		header := last.Load()
		if listing.Tools != 1 || header.Get("Authorization") != "Bearer "+token || header.Get(versionHeader) != revision {
			t.Errorf("%s: %d tools with %v", behaviour, listing.Tools, header)
		}
	}
}

func TestNothingGoesToAnotherHost(t *testing.T) {
	other := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("the other host was asked") })
	redirecting := serve(t, http.RedirectHandler(other.URL, http.StatusTemporaryRedirect).ServeHTTP)
	mustFail(t, redirecting, patience, "not followed")

	pointing := serve(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		_, _ = io.WriteString(w, "event: endpoint\ndata: "+other.URL+"\n\n")
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	})
	pointing.UsesSSE = true
	mustFail(t, pointing, patience, "not followed")
}

func TestFailuresOverHTTP(t *testing.T) {
	for reason, handler := range map[string]http.HandlerFunc{
		"it wants a login (HTTP 401 Unauthorized)": func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnauthorized) },
		"it answers with HTTP 404 Not Found":       http.NotFound,
		"a web page":                               func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<html>") },
		"its pages never end":                      fakeserver.Handler("circular"),
		"bad token ***": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			w.WriteHeader(http.StatusBadRequest)
			_, _ = io.WriteString(w, `{"jsonrpc": "2.0", "id": 1, "error": {"code": 1, "message": "bad token `+token+`"}}`)
		},
		"it floods its output": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			block := strings.Repeat(" ", 1<<20)
			for err := error(nil); err == nil; {
				_, err = io.WriteString(w, block)
			}
		},
	} {
		t.Run(reason, func(t *testing.T) { mustFail(t, serve(t, handler), patience, reason) })
	}
	silent := serve(t, func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		<-r.Context().Done()
	})
	mustFail(t, silent, 50*time.Millisecond, "it gave no list within")
	mustFail(t, Server{URL: "localhost:3000"}, patience, "its URL is not")
}

func TestAnErrorDoesNotRepeatTheURL(t *testing.T) {
	server := serve(t, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	server.URL += "/?key=in-the-query"
	if said := mustFail(t, server, patience, "it cannot be reached"); strings.Contains(said, "in-the-query") {
		t.Error(said)
	}
}
