package report

import (
	"bytes"

	"tooldef/diagnostics"
)

// conciseLayout writes a line for each finding.
type conciseLayout struct{ palette Palette }

// add appends to the buffer. Building strings makes the check of a file with many findings a tenth slower.
func (l conciseLayout) add(out *bytes.Buffer, file *indexedFile, d *diagnostics.Diagnostic) {
	out.Write(file.appendLocation(out.AvailableBuffer(), d.Span().Start))
	out.WriteString(": ")
	out.WriteString(l.palette.label(d.Severity, d.Rule))
	out.WriteString(": ")
	writeEscaped(out, file.appendMessageWithPlace(out.AvailableBuffer(), d))
	out.WriteByte('\n')
}

func (conciseLayout) end(*bytes.Buffer) {}
