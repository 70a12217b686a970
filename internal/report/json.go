package report

import (
	"bytes"

	"tooldef/diagnostics"
	"tooldef/internal/text"
)

// jsonLayout writes one array, with a line for each finding.
type jsonLayout struct{ findings objectLines }

func (l *jsonLayout) add(out *bytes.Buffer, file *indexedFile, d *diagnostics.Diagnostic) {
	l.findings.write(out, func(w *jsonWriter) {
		w.string("file", file.Name)
		writeRange(w, file, d.Span())
		w.string("severity", d.Severity.String())
		w.string("rule", d.Rule.Name)
		w.string("message", d.Message())
		w.string("pointer", d.Pointer())
		if d.Tool != nil && d.Tool.Name != "" {
			w.string("tool", d.Tool.Name)
		}
		if place := file.placeOf(d); place != "" {
			w.string("place", place)
		}
		if parameter := d.Parameter(); parameter != "" {
			w.string("parameter", parameter)
		}
		if d.Related != nil {
			w.object("related", func() {
				writeRange(w, file, d.Related.Span)
				w.string("message", d.Related.Message)
			})
		}
	})
}

func (l *jsonLayout) end(out *bytes.Buffer) {
	l.findings.end(out)
	writeLine(out)
}

func writeRange(w *jsonWriter, file *indexedFile, span text.Span) {
	line, column := file.position(span.Start)
	endLine, endColumn := file.position(span.End)
	w.number("line", line)
	w.number("column", column)
	w.number("endLine", endLine)
	w.number("endColumn", endColumn)
}
