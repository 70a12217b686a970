package main

import (
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"tooldef/diagnostics"
	"tooldef/internal/fix"
	"tooldef/internal/jsontree"
	"tooldef/internal/text"
	"tooldef/internal/wording"
)

// A request is something that an editor asks about an open file. Each aims at the end of the file.
type request struct {
	name string
	// budget is the most that it may take on a large file, in keystrokes.
	budget float64
	ask    func(*editing) error
}

var requests = []request{
	{"Code actions", 2, (*editing).codeActions},
	{"Fix-all", 10, (*editing).fixAll},
	{"Remove all forbidden keywords", 10, (*editing).removeForbidden},
	{"Completion", 2, (*editing).completion},
	{"Hover", 2, (*editing).hover},
	{"Rename", 2, (*editing).rename},
	{"Symbols", 2, (*editing).symbols},
	{"Inlay hints", 2, (*editing).inlayHints},
}

// on asks right after an edit and its undoing, so that the server has no earlier answer to give again.
func (r request) on(e *editing) trial {
	return func() (time.Duration, error) {
		if e.err != nil {
			return 0, e.err
		}
		e.edit()
		if _, err := e.keystroke(); err != nil {
			return 0, err
		}
		return e.timed(func() error { return r.ask(e) })
	}
}

// expect makes a call whose reply must hold something at a gjson path.
func (e *editing) expect(method string, params object, path string) error {
	reply, err := e.call(method, e.params(params))
	if err == nil && !reply.Get(path).Exists() {
		return errors.New("the reply lacks " + path + ": " + wording.Quote(reply.Raw))
	}
	return err
}

func (e *editing) rangeOf(span text.Span) object {
	return lspRange(e.index.Position(span.Start), e.index.Position(span.End))
}

func (e *editing) inside(token text.Span) object {
	return lspPosition(e.index.Position(token.Start + 1))
}

// atLastForbidden returns the params that ask for the actions on the last forbidden keyword that has a fix.
func (e *editing) atLastForbidden() (object, error) {
	for _, d := range slices.Backward(e.Diagnostics) {
		if d.Rule.Is(diagnostics.Portable) && len(d.AllFixes()) > 0 {
			return object{"range": e.rangeOf(d.Span()), "context": object{"diagnostics": []object{}}}, nil
		}
	}
	return nil, errNoWork
}

func (e *editing) codeActions() error {
	params, err := e.atLastForbidden()
	if err != nil {
		return err
	}
	return e.expect("textDocument/codeAction", params, "0.edit")
}

func (e *editing) fixAll() error {
	context := object{"diagnostics": []object{}, "only": []string{"source.fixAll"}}
	return e.bulkFix(object{"range": e.rangeOf(text.Span{End: e.bytes()}), "context": context}, "0", e.OnSave())
}

func (e *editing) removeForbidden() error {
	params, err := e.atLastForbidden()
	if err != nil {
		return err
	}
	return e.bulkFix(params, `#(title=="Remove all forbidden keywords")`, fix.Selection{Only: diagnostics.Portable})
}

// bulkFix lists the actions and resolves one, as an editor does. Its edits must give the engine's fixed text.
func (e *editing) bulkFix(params object, path string, selection fix.Selection) error {
	actions, err := e.call("textDocument/codeAction", e.params(params))
	if err != nil {
		return err
	}
	action := actions.Get(path)
	if action.Exists() {
		if action, err = e.call("codeAction/resolve", json.RawMessage(action.Raw)); err != nil {
			return err
		}
	}
	want, err := e.Fix(selection)
	switch {
	case err != nil:
		return err
	case want.Count == 0:
		return errNoWork
	case e.apply(action.Get("edit")) != want.After.Source():
		return errors.New("the edits do not give the fixed text")
	}
	return nil
}

func (e *editing) apply(workspaceEdit gjson.Result) string {
	var edits []text.Edit
	for _, edit := range workspaceEdit.Get("changes.@values.0").Array() {
		span := text.Span{Start: e.index.Offset(positionOf(edit.Get("range.start"))), End: e.index.Offset(positionOf(edit.Get("range.end")))}
		edits = append(edits, text.Edit{Span: span, NewText: edit.Get("newText").Str})
	}
	text.SortEdits(edits)
	return text.Apply(e.Source(), edits)
}

// lastParameter returns the last tool's first parameter that has keywords.
func (e *editing) lastParameter() (jsontree.Node, error) {
	for _, tool := range slices.Backward(e.Document.Tools) {
		for parameter := range tool.SchemaNode().Get("properties").Members() {
			if parameter.If(jsontree.Object).First().Exists() {
				return parameter, nil
			}
		}
	}
	return jsontree.Node{}, errNoWork
}

func (e *editing) completion() error {
	parameter, err := e.lastParameter()
	if err != nil {
		return err
	}
	return e.expect("textDocument/completion", object{"position": e.inside(parameter.First().KeySpan())}, "0.label")
}

func (e *editing) hover() error {
	return e.expect("textDocument/hover", object{"position": e.inside(e.name)}, "contents.value")
}

func (e *editing) rename() error {
	parameter, err := e.lastParameter()
	if err != nil {
		return err
	}
	edit, err := e.call("textDocument/rename", e.params(object{"position": e.inside(parameter.KeySpan()), "newName": "renamed"}))
	if err == nil && !jsontree.Parse(e.apply(edit)).Root().Resolve(parameter.Parent().Pointer()).Has("renamed") {
		return errors.New("the edits do not rename the parameter")
	}
	return err
}

func (e *editing) symbols() error {
	symbols, err := e.call("textDocument/documentSymbol", e.params(object{}))
	if err != nil {
		return err
	}
	return mustEqual("symbols", int(symbols.Get("#").Int()), e.tools())
}

// inlayHints asks for the whole file, as Neovim does.
func (e *editing) inlayHints() error {
	return e.expect("textDocument/inlayHint", object{"range": e.rangeOf(text.Span{End: e.bytes()})}, "0.label")
}
