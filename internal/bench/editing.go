package main

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tidwall/gjson"
	"go.lsp.dev/uri"

	"tooldef/internal/text"
)

const publishDiagnostics = "textDocument/publishDiagnostics"

// A server is a language server, and how to get its diagnostics.
type server struct {
	name     string
	argv     []string
	settings object
	pull     bool
	verify   func(f *file, diagnostics gjson.Result) error
}

// start runs the server with the input's folder as its workspace.
func (s server) start(in *input) (*client, error) {
	c, err := startClient(in.dir, s.argv)
	if err != nil {
		return nil, err
	}
	document := object{}
	if s.pull {
		document["diagnostic"] = object{}
	}
	root := uri.File(in.dir)
	if _, err := c.call("initialize", object{
		"processId": nil, "rootUri": root, "workspaceFolders": []object{{"uri": root, "name": in.name}},
		"capabilities": object{"textDocument": document},
	}); err != nil {
		c.stop()
		return nil, err
	}
	c.notify("initialized", object{})
	if s.settings != nil {
		c.notify("workspace/didChangeConfiguration", object{"settings": s.settings})
	}
	return c, nil
}

// firstDiagnostics times a new process up to the diagnostics of an opened file.
func (s server) firstDiagnostics(in *input) trial {
	return func() (time.Duration, error) {
		e := s.open(in)
		defer e.close()
		if e.err != nil {
			return 0, e.err
		}
		return e.elapsed, nil
	}
}

// An editing is a server with one file open. If that failed, err says why, and all its trials fail.
type editing struct {
	*client
	*file
	server  server
	uri     uri.URI
	version int64
	err     error
	// name is where keystrokes go: the text of the last tool name that has no finding.
	name text.Span
}

func (s server) open(in *input) *editing {
	f := in.files[0]
	e := &editing{file: f, server: s, uri: in.uri(f), version: 1}
	e.name, e.err = f.cleanName()
	if e.err != nil {
		return e
	}
	e.client, e.err = s.start(in)
	if e.err != nil {
		return e
	}
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": e.uri, "languageId": "json", "version": e.version, "text": f.Source()}})
	var diagnostics gjson.Result
	diagnostics, e.err = e.diagnostics()
	if e.err == nil {
		e.err = s.verify(f, diagnostics)
	}
	return e
}

func (f *file) cleanName() (text.Span, error) {
	for _, tool := range slices.Backward(f.Documents[0].Tools) {
		span := tool.NameNode.Span()
		if tool.NameNode.Parent() == tool.Entry && tool.Name != "" && !slices.ContainsFunc(f.Diagnostics, touching(span)) {
			return text.Span{Start: span.Start + 1, End: span.End - 1}, nil
		}
	}
	return text.Span{}, errors.New(`no tool has a "name" without findings to type in`)
}

func (e *editing) close() {
	if e.client != nil {
		e.stop()
	}
}

func (e *editing) diagnostics() (gjson.Result, error) {
	if e.server.pull {
		report, err := e.call("textDocument/diagnostic", e.params(object{}))
		return report.Get("items"), err
	}
	err := e.await(func(frame []byte) bool {
		return methodOf(frame) == publishDiagnostics && gjson.GetBytes(frame, "params.version").Int() == e.version
	})
	return gjson.GetBytes(e.body, "params.diagnostics"), err
}

// edit types "!" at the end of a tool's name, or deletes it again.
func (e *editing) edit() {
	e.version++
	end := e.index.Position(e.name.End)
	change := object{"range": lspRange(end, text.Position{Line: end.Line, Column: end.Column + 1}), "text": ""}
	if e.isMistyped() {
		change = object{"range": lspRange(end, end), "text": "!"}
	}
	e.notify("textDocument/didChange", object{"textDocument": object{"uri": e.uri, "version": e.version}, "contentChanges": []object{change}})
}

// keystroke times an edit up to its diagnostics, among which one must come and go with the "!".
func (e *editing) keystroke() (time.Duration, error) {
	if e.err != nil {
		return 0, e.err
	}
	e.edit()
	return e.timed(func() error {
		diagnostics, err := e.diagnostics()
		if err != nil {
			return err
		}
		reported, found := starts(diagnostics), false
		for offset := e.name.Start - 1; offset <= e.name.End; offset++ {
			found = found || reported[e.index.Position(offset)]
		}
		if found != e.isMistyped() {
			return fmt.Errorf("the diagnostics of version %d do not follow the edit", e.version)
		}
		return nil
	})
}

func (e *editing) isMistyped() bool { return e.version%2 == 0 }

func (e *editing) memory() result {
	if e.err != nil {
		return result{err: e.err}
	}
	return e.peakMemory()
}

func (e *editing) params(more object) object {
	more["textDocument"] = object{"uri": e.uri}
	return more
}

func starts(diagnostics gjson.Result) map[text.Position]bool {
	found := map[text.Position]bool{}
	for _, d := range diagnostics.Array() {
		found[positionOf(d.Get("range.start"))] = true
	}
	return found
}

func positionOf(lsp gjson.Result) text.Position {
	return text.Position{Line: int(lsp.Get("line").Int()), Column: int(lsp.Get("character").Int())}
}

func lspPosition(at text.Position) object { return object{"line": at.Line, "character": at.Column} }

func lspRange(start, end text.Position) object {
	return object{"start": lspPosition(start), "end": lspPosition(end)}
}
