package server_test

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"testing"

	"tooldef/internal/testing/fakeeditor"
	"tooldef/internal/testing/must"
	"tooldef/internal/testing/sample"
	"tooldef/server"
)

// wire is a client that reads no more of a message than its length, so that the time is the server's.
type wire struct {
	b   *testing.B
	in  io.WriteCloser
	out *bufio.Reader
}

func dial(b *testing.B) wire {
	stdin, in, err := os.Pipe()
	must.Succeed(b, err)
	out, stdout, err := os.Pipe()
	must.Succeed(b, err)
	go func() {
		_ = server.Serve(b.Context(), stdin, stdout, io.Discard) // a failure ends the client's read
		stdin.Close()
		stdout.Close()
	}()
	b.Cleanup(func() { in.Close(); out.Close() })
	return wire{b, in, bufio.NewReaderSize(out, 64<<10)}
}

// exchange sends a message and waits for one.
func (w wire) exchange(message string) {
	_, err := io.WriteString(w.in, message)
	must.Succeed(w.b, err)
	var length int
	_, err = fmt.Fscanf(w.out, "Content-Length: %d\n\n", &length)
	must.Succeed(w.b, err)
	_, err = w.out.Discard(length)
	must.Succeed(w.b, err)
}

const benchURI = "file:///bench/a.tools.json"

func BenchmarkOpen(b *testing.B) {
	sample.Each(b, func(b *testing.B, source string) {
		w, message := dial(b), didOpen(benchURI, source)
		w.exchange(initialize)
		for b.Loop() {
			w.exchange(message)
		}
	})
}

func BenchmarkKeystroke(b *testing.B) {
	sample.Each(b, func(b *testing.B, source string) {
		w := dial(b)
		w.exchange(initialize)
		w.exchange(didOpen(benchURI, " "+source))
		for version := 1; b.Loop(); version++ {
			w.exchange(didChange(benchURI, version, 1, " "))
		}
	})
}

func BenchmarkCodeActionsOverTheWholeFile(b *testing.B) {
	sample.Each(b, func(b *testing.B, source string) {
		e := start(b, options{})
		e.Open(toolFile, source)
		params := e.Document(toolFile)
		params["range"] = e.Range(toolFile, 0, len(source))
		e.Sync()
		for b.Loop() {
			e.Request("textDocument/codeAction", params)
		}
	})
}

func BenchmarkFixOnSave(b *testing.B) {
	sample.Each(b, func(b *testing.B, source string) {
		e := start(b, options{Capabilities: fakeeditor.Bare, Initialize: object{"initializationOptions": object{"fixOnSave": "formatting"}}})
		e.Open(toolFile, source)
		e.Sync()
		for b.Loop() {
			e.Request("textDocument/formatting", e.Document(toolFile))
		}
	})
}
