package server

import (
	"context"
	"errors"
	"math"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"tooldef/internal/config"
	"tooldef/internal/text"
)

var errNotOpen = errors.New("the document is not open")

// document is a text that is open in the editor. It need not be a tool file, though a change of config can make it one.
type document struct {
	// id is the canonical URI, and uri the editor's own spelling, which is the only one that it is sure to know again.
	id, uri uri.URI
	// path is the real path, or "" for a document that is not a file.
	path    string
	version int32
	// revision tells texts apart even across closing and opening, which starts the versions anew.
	revision int
	buffer

	// config is nil until it is needed, and again when it may have changed.
	config *documentConfig
	// analysed is whether file is known for this text and these settings. file stays nil for a document that is not served.
	analysed bool
	file     *file
}

func (d *document) positions() positions { return positions{d.indexed()} }

// didOpen decodes its own params, since the protocol's struct loses the editor's spelling of the URI.
func (s *server) didOpen(raw []byte) error {
	var params struct {
		TextDocument struct {
			URI     string `json:"uri"`
			Version int32  `json:"version"`
			Text    string `json:"text"`
		} `json:"textDocument"`
	}
	if err := protocol.Unmarshal(raw, &params); err != nil {
		return err
	}
	item := params.TextDocument
	id, err := uri.Parse(item.URI)
	if err != nil {
		return err
	}
	doc := &document{id: id, uri: uri.URI(item.URI), path: pathOf(id), buffer: buffer{text: item.Text, encoding: s.editor.encoding}}
	s.documents[id] = doc
	if saved := s.saved[doc.path]; saved.uri != id && s.documents[saved.uri] == nil {
		s.publisher.clear(saved.uri) // the same file, by another way
	}
	s.revise(doc, item.Version)
	s.recheck(doc.path) // it may be new to the workspace
	return nil
}

// didChange decodes its own params, since the protocol's struct takes a range that is out of bounds for the whole text.
func (s *server) didChange(raw []byte) error {
	var params struct {
		TextDocument   protocol.VersionedTextDocumentIdentifier `json:"textDocument"`
		ContentChanges []*struct {
			Range *struct {
				Start loosePosition `json:"start"`
				End   loosePosition `json:"end"`
			} `json:"range"`
			Text string `json:"text"`
		} `json:"contentChanges"`
	}
	if err := protocol.Unmarshal(raw, &params); err != nil {
		return err
	}
	doc := s.documents[params.TextDocument.URI]
	if doc == nil {
		return errNotOpen
	}
	changes := make([]change, 0, len(params.ContentChanges))
	for _, c := range params.ContentChanges {
		switch {
		case c == nil:
		case c.Range == nil:
			changes = append(changes, change{whole: true, text: c.Text})
		default:
			changes = append(changes, change{start: c.Range.Start.clamped(), end: c.Range.End.clamped(), text: c.Text})
		}
	}
	doc.apply(changes)
	s.revise(doc, params.TextDocument.Version)
	return nil
}

// loosePosition takes any number, since some editors write a huge one for the end of a line.
type loosePosition struct {
	Line      float64 `json:"line"`
	Character float64 `json:"character"`
}

func (p loosePosition) clamped() text.Position {
	clamp := func(number float64) int { return int(min(max(number, 0), math.MaxInt32/2)) }
	return text.Position{Line: clamp(p.Line), Column: clamp(p.Character)}
}

func (s *server) DidSave(_ context.Context, params *protocol.DidSaveTextDocumentParams) error {
	if doc := s.documents[params.TextDocument.URI]; doc != nil {
		s.dropUnsaved(doc.path)
		s.reconfigure(doc) // for a config that changed where nobody watches
		s.recheck(doc.path)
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
	if s.saved[doc.path].uri != doc.id { // else the next scan replaces its findings
		s.publisher.clear(doc.id)
	}
	s.recheck(doc.path)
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

// invalidate drops what is known of a document, after a change to its text or its settings.
func (s *server) invalidate(doc *document) {
	doc.analysed, doc.file = false, nil
	if !slices.Contains(s.pending, doc) {
		s.pending = append(s.pending, doc)
	}
}

func (s *server) publishPending() {
	pending := s.pending
	s.pending = nil
	for _, doc := range pending {
		if s.documents[doc.id] == doc {
			_ = survive(s.log, func() { s.publishDocument(doc) }) // logged, and the other documents still get their turn
		}
	}
}

func (s *server) publishDocument(doc *document) {
	if f := s.toolOrConfigFile(doc.id); f != nil {
		s.publisher.publish(doc.id, report{f.positions, f.uri, &f.version, f.Diagnostics})
	} else {
		s.publisher.clear(doc.id)
	}
}

// documents holds open texts by their canonical URIs.
type documents map[uri.URI]*document

// at returns a document of the file at a path, however the editor spells it, or nil.
func (all documents) at(path string) *document {
	for _, doc := range all {
		if doc.path == path {
			return doc
		}
	}
	return nil
}
