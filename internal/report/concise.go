package report

import (
	"bytes"

	"tooldef/diagnostics"
)

// conciseLayout writes a line for each finding.
type conciseLayout struct{ palette Palette }

func (l conciseLayout) add(out *bytes.Buffer, file *indexedFile, d *diagnostics.Diagnostic) {
	writeLine(out, file.location(d.Span().Start), ": ", l.palette.label(d.Severity, d.Rule), ": ", escape(file.messageWithPlace(d)))
}

func (conciseLayout) end(*bytes.Buffer) {}
