package server

import (
	"strconv"

	"go.lsp.dev/protocol"

	"tooldef/diagnostics"
	"tooldef/internal/jsontree"
	"tooldef/internal/text"
)

// Findings are sent on every keystroke, so their JSON is written by hand.
// With the protocol's structs, a keystroke in a file of 700 tools takes a third longer.

var severities = [...]protocol.DiagnosticSeverity{
	diagnostics.Error:   protocol.DiagnosticSeverityError,
	diagnostics.Warning: protocol.DiagnosticSeverityWarning,
	diagnostics.Info:    protocol.DiagnosticSeverityInformation,
	diagnostics.Hint:    protocol.DiagnosticSeverityHint,
}

// appendParams writes the params of publishDiagnostics.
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
	dst = strconv.AppendInt(append(dst, `,"severity":`...), int64(severities[d.Severity]), 10)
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
