package server

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strconv"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"tooldef/diagnostics"
	"tooldef/internal/jsontree"
	"tooldef/internal/text"
	"tooldef/internal/wording"
)

// maxFindings is how many findings of one file the editor is sent.
const maxFindings = 5000

// board is what the editor has been told, and what it is still to be told.
type board struct {
	// pending holds the documents whose findings are out of date.
	pending []*document
	// shown holds each file that has findings in the editor, by its canonical URI.
	shown map[uri.URI]posting
	seed  maphash.Seed
	// encoded is kept between messages, since typing sends much the same one again and again.
	encoded []byte
}

func newBoard() board { return board{shown: map[uri.URI]posting{}, seed: maphash.MakeSeed()} }

// posting is the last message sent for a file.
type posting struct {
	uri    uri.URI
	digest uint64
}

// report is the findings of one text.
type report struct {
	positions
	uri      uri.URI
	version  *int32 // nil for a file on disk
	findings []*diagnostics.Diagnostic
}

// invalidate drops what is known of a document, after a change to its text or its settings.
func (s *server) invalidate(doc *document) {
	doc.analysed, doc.file = false, nil
	if !slices.Contains(s.board.pending, doc) {
		s.board.pending = append(s.board.pending, doc)
	}
}

func (s *server) publishPending() {
	pending := s.board.pending
	s.board.pending = nil
	for _, doc := range pending {
		if s.documents[doc.id] == doc {
			_ = s.survive(func() { s.publishDocument(doc) }) // logged, and the other documents still get their turn
		}
	}
}

func (s *server) publishDocument(doc *document) {
	if f := cmp.Or(s.configFile(doc.id), s.file(doc.id)); f != nil {
		s.publish(doc.id, report{f.positions, f.uri, &f.version, f.Diagnostics})
	} else {
		s.withdraw(doc.id)
	}
}

// publish sends a report, unless it is of a file on disk and says nothing new.
func (s *server) publish(id uri.URI, r report) {
	if s.board.shown[id].uri != r.uri {
		s.withdraw(id)
	}
	last, isShown := s.board.shown[id]
	s.board.encoded = r.appendParams(s.board.encoded[:0])
	next := posting{uri: r.uri}
	if r.version == nil {
		next.digest = maphash.Bytes(s.board.seed, s.board.encoded)
		if next == last || !isShown && len(r.findings) == 0 {
			return
		}
	}
	s.board.shown[id] = next
	if len(r.findings) == 0 {
		delete(s.board.shown, id)
	}
	s.send(s.board.encoded)
}

// withdraw clears a file's findings, if the editor has any.
func (s *server) withdraw(id uri.URI) {
	if last, isShown := s.board.shown[id]; isShown {
		delete(s.board.shown, id)
		s.send(report{uri: last.uri}.appendParams(nil))
	}
}

func (s *server) send(params jsonrpc2.RawMessage) {
	_ = s.conn.Notify(s.life, protocol.MethodTextDocumentPublishDiagnostics, params) // a failed write stops the server
}

// appendParams writes the JSON by hand: this runs on every keystroke, and the protocol's structs would each be allocated.
func (r report) appendParams(dst []byte) []byte {
	dst = jsontree.AppendQuote(append(dst, `{"uri":`...), string(r.uri))
	if r.version != nil {
		dst = strconv.AppendInt(append(dst, `,"version":`...), int64(*r.version), 10)
	}
	dst = append(dst, `,"diagnostics":[`...)
	for i, d := range capped(r.findings) {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = r.appendFinding(dst, d)
	}
	return append(dst, "]}"...)
}

func (r report) appendFinding(dst []byte, d *diagnostics.Diagnostic) []byte {
	var scratch [512]byte
	dst = r.appendRange(append(dst, `{"range":`...), d.Span())
	dst = append(append(dst, `,"severity":`...), byte('1'+diagnostics.Error-d.Severity))
	dst = append(append(dst, `,"source":"`+name+`","code":"`...), d.Rule.Name...)
	dst = jsontree.AppendQuote(append(dst, `","message":`...), string(d.AppendMessage(scratch[:0])))
	if d.Related != nil {
		dst = jsontree.AppendQuote(append(dst, `,"relatedInformation":[{"location":{"uri":`...), string(r.uri))
		dst = r.appendRange(append(dst, `,"range":`...), d.Related.Span)
		dst = append(jsontree.AppendQuote(append(dst, `},"message":`...), d.Related.Message), "}]"...)
	}
	return append(dst, '}')
}

func (r report) appendRange(dst []byte, span text.Span) []byte {
	dst = appendPosition(append(dst, `{"start":`...), r.index.Position(span.Start))
	return append(appendPosition(append(dst, `,"end":`...), r.index.Position(span.End)), '}')
}

func appendPosition(dst []byte, at text.Position) []byte {
	dst = strconv.AppendInt(append(dst, `{"line":`...), int64(at.Line), 10)
	return append(strconv.AppendInt(append(dst, `,"character":`...), int64(at.Column), 10), '}')
}

// capped keeps the gravest findings, and puts one that counts the rest where the first of those stood.
func capped(findings []*diagnostics.Diagnostic) []*diagnostics.Diagnostic {
	if len(findings) <= maxFindings {
		return findings
	}
	findings = slices.Clone(findings)
	slices.SortStableFunc(findings, func(a, b *diagnostics.Diagnostic) int { return int(b.Severity) - int(a.Severity) })
	const kept = maxFindings - 1
	return append(findings[:kept], &diagnostics.Diagnostic{
		Rule: TooManyFindings, Severity: TooManyFindings.Severity,
		Finding: diagnostics.Finding{
			At:      findings[kept].At,
			Problem: wording.Count(len(findings)-kept, "more finding") + " are not shown",
			Remedy:  "Run tooldef check to see them all",
		},
	})
}
