package server

import (
	"errors"
	"math"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"tooldef/internal/text"
)

var errNotOpen = errors.New("the document is not open")

// didOpenParams stands in for the protocol's struct, which loses the editor's spelling of the URI.
type didOpenParams struct {
	TextDocument struct {
		URI     string `json:"uri"`
		Version int32  `json:"version"`
		Text    string `json:"text"`
	} `json:"textDocument"`
}

func (s *server) didOpen(params didOpenParams) error {
	item := params.TextDocument
	id, err := uri.Parse(item.URI)
	if err != nil {
		return err
	}
	doc := &document{id: id, uri: uri.URI(item.URI), path: pathOf(id), buffer: buffer{text: item.Text, encoding: s.client.encoding}}
	s.documents.open[id] = doc
	if saved := s.saved.byPath[doc.path]; saved.uri != id && s.documents.open[saved.uri] == nil {
		s.documents.publisher.clear(saved.uri) // the same file, by another way
	}
	s.documents.revise(doc, item.Version)
	s.documents.recheck(doc.path) // it may be new to the workspace
	return nil
}

// didChangeParams stands in for the protocol's struct, which takes a range that is out of bounds for the whole text.
type didChangeParams struct {
	TextDocument   protocol.VersionedTextDocumentIdentifier `json:"textDocument"`
	ContentChanges []*struct {
		Range *struct {
			Start loosePosition `json:"start"`
			End   loosePosition `json:"end"`
		} `json:"range"`
		Text string `json:"text"`
	} `json:"contentChanges"`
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

func (d *documents) didChange(params didChangeParams) error {
	doc := d.open[params.TextDocument.URI]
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
	d.revise(doc, params.TextDocument.Version)
	return nil
}

func (d *documents) didSave(params protocol.DidSaveTextDocumentParams) error {
	if doc := d.open[params.TextDocument.URI]; doc != nil {
		delete(d.settings.unsaved, doc.path)
		d.reconfigure(doc) // for a config that changed where nobody watches
		d.recheck(doc.path)
	}
	return nil
}

func (s *server) didClose(params protocol.DidCloseTextDocumentParams) error {
	doc := s.documents.open[params.TextDocument.URI]
	if doc == nil {
		return errNotOpen
	}
	delete(s.documents.open, doc.id)
	delete(s.settings.unsaved, doc.path)
	if s.saved.byPath[doc.path].uri != doc.id { // else the next scan replaces its findings
		s.documents.publisher.clear(doc.id)
	}
	s.documents.recheck(doc.path)
	return nil
}
