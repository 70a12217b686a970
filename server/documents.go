package server

import (
	"context"
	"errors"

	"github.com/tidwall/gjson"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"tooldef/internal/config"
	"tooldef/internal/text"
)

var errNotOpen = errors.New("the document is not open")

// document is a text that is open in the editor. Any JSON file is one, since a change of config can make it a tool file.
type document struct {
	// id is the canonical URI, and uri the editor's own spelling, which is the only one that it is sure to know again.
	id, uri uri.URI
	// path is "" for a document that is not a file.
	path    string
	version int32
	// revision tells texts apart even across closing and opening, which starts the versions anew.
	revision int
	buffer

	// verdict is nil until it is needed, and again when the config may have changed.
	verdict *verdict
	// analysed is whether file is known for this text and these settings. file stays nil for a document that is not served.
	analysed bool
	file     *file
}

func (d *document) positions() positions { return positions{d.indexed()} }

func (s *server) DidOpen(_ context.Context, params *protocol.DidOpenTextDocumentParams) error {
	item := params.TextDocument
	doc := &document{id: item.URI, uri: uri.URI(s.param("textDocument.uri").String()), path: pathOf(item.URI)}
	doc.buffer = buffer{text: item.Text, encoding: s.editor.encoding}
	s.documents[doc.id] = doc
	s.revise(doc, item.Version)
	s.markStale(doc.path) // it may be new to the workspace
	return nil
}

func (s *server) DidChange(_ context.Context, params *protocol.DidChangeTextDocumentParams) error {
	doc := s.documents[params.TextDocument.URI]
	if doc == nil {
		return errNotOpen
	}
	changes := make([]change, 0, len(params.ContentChanges))
	// The decoder takes a range with a number out of bounds for no range, and null for the start of the text.
	for i, raw := range s.param("contentChanges").Array() {
		next := change{whole: !raw.Get("range").IsObject(), start: positionIn(raw.Get("range.start")), end: positionIn(raw.Get("range.end"))}
		switch decoded := params.ContentChanges[i].(type) {
		case *protocol.TextDocumentContentChangePartial:
			next.text = decoded.Text
		case *protocol.TextDocumentContentChangeWholeDocument:
			next.text = decoded.Text
		default:
			continue
		}
		changes = append(changes, next)
	}
	doc.apply(changes)
	s.revise(doc, params.TextDocument.Version)
	return nil
}

func positionIn(raw gjson.Result) text.Position {
	clamped := func(key string) int { return int(min(max(raw.Get(key).Float(), 0), 1<<30)) }
	return text.Position{Line: clamped("line"), Column: clamped("character")}
}

func (s *server) DidSave(_ context.Context, params *protocol.DidSaveTextDocumentParams) error {
	if doc := s.documents[params.TextDocument.URI]; doc != nil {
		s.dropUnsaved(doc.path)
		s.reconfigure(doc) // for a config that changed where nobody watches
		s.changedOnDisk(doc.path)
	}
	return nil
}

func (s *server) DidClose(_ context.Context, params *protocol.DidCloseTextDocumentParams) error {
	doc := s.documents[params.TextDocument.URI]
	if doc == nil {
		return errNotOpen
	}
	delete(s.documents, doc.id)
	s.dropUnsaved(doc.path)
	if s.disk.files[doc.path] == nil {
		s.withdraw(doc.id)
	}
	s.markStale(doc.path)
	return nil
}

// revise notes that a document has a new text.
func (s *server) revise(doc *document, version int32) {
	s.revisions++
	doc.version, doc.revision = version, s.revisions
	s.invalidate(doc)
	if config.IsFile(doc.path) {
		s.trackUnsaved(doc)
	}
}

func (s *server) documentAt(path string) *document { return s.documents[uri.File(path)] }
