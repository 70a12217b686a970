package server_test

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"testing"

	"tooldef/internal/fakeeditor"
	"tooldef/internal/sample"
	"tooldef/server"
)

func eachSample(b *testing.B, run func(b *testing.B, source string)) {
	for _, s := range []struct {
		name string
		make func(uint64) string
	}{{"small", sample.Small}, {"large", sample.Large}, {"minified", sample.Minified}, {"non-ASCII", sample.NonASCII}, {"huge", sample.Huge}} {
		b.Run(s.name, func(b *testing.B) {
			b.ReportAllocs()
			run(b, s.make(sample.Seed))
		})
	}
}

// wire is a client that reads no more of a message than its length, so that the time is the server's.
type wire struct {
	b   *testing.B
	in  io.WriteCloser
	out *bufio.Reader
}

func dial(b *testing.B) wire {
	stdin, in, err := os.Pipe()
	must(b, err)
	out, stdout, err := os.Pipe()
	must(b, err)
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
	must(w.b, err)
	var length int
	_, err = fmt.Fscanf(w.out, "Content-Length: %d\n\n", &length)
	must(w.b, err)
	_, err = w.out.Discard(length)
	must(w.b, err)
}

const benchURI = "file:///bench/a.tools.json"

func BenchmarkOpen(b *testing.B) {
	eachSample(b, func(b *testing.B, source string) {
		w, message := dial(b), didOpen(benchURI, source)
		w.exchange(initialize)
		for b.Loop() {
			w.exchange(message)
		}
	})
}

func BenchmarkKeystroke(b *testing.B) {
	eachSample(b, func(b *testing.B, source string) {
		w := dial(b)
		w.exchange(initialize)
		w.exchange(didOpen(benchURI, " "+source))
		for version := 1; b.Loop(); version++ {
			w.exchange(didChange(benchURI, version, 1, " "))
		}
	})
}

func BenchmarkCodeActionsOverTheWholeFile(b *testing.B) {
	eachSample(b, func(b *testing.B, source string) {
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
	eachSample(b, func(b *testing.B, source string) {
		e := start(b, options{Capabilities: fakeeditor.Bare, Initialize: object{"initializationOptions": object{"fixOnSave": "formatting"}}})
		e.Open(toolFile, source)
		e.Sync()
		for b.Loop() {
			e.Request("textDocument/formatting", e.Document(toolFile))
		}
	})
}
