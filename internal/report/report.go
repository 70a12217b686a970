// Package report writes findings for people and for programs: as text, JSON, GitHub annotations or SARIF.
package report

import (
	"bufio"
	"bytes"
	"io"
	"strconv"

	"tooldef/diagnostics"
	"tooldef/internal/fix"
	"tooldef/internal/text"
)

// Format is a way to write findings.
type Format string

// The formats.
const (
	Full    Format = "full"
	Concise Format = "concise"
	JSON    Format = "json"
	GitHub  Format = "github"
	SARIF   Format = "sarif"
)

// Formats lists every format.
var Formats = []Format{Full, Concise, JSON, GitHub, SARIF}

// IsDocument reports whether the whole report is one JSON value, into which no other line may fall.
func (f Format) IsDocument() bool { return f == JSON || f == SARIF }

// File is a text with its findings.
type File struct {
	Name, Source string
	Diagnostics  []*diagnostics.Diagnostic
	// OnFix is what --fix would apply. It is nil if --fix leaves the file alone.
	OnFix *fix.Selection
}

// indexedFile is a File with what every finding in it needs.
type indexedFile struct {
	File
	index     *text.Index
	shownName string
}

// position returns where an offset is, in lines and characters from 1.
func (f *indexedFile) position(offset int) (line, column int) {
	position := f.index.Position(offset)
	return position.Line + 1, position.Column + 1
}

// location returns file:line:column.
func (f *indexedFile) location(offset int) string {
	line, column := f.position(offset)
	return f.shownName + ":" + strconv.Itoa(line) + ":" + strconv.Itoa(column)
}

// layout is one format. It may hold findings back until the end.
type layout interface {
	add(out *bytes.Buffer, file *indexedFile, d *diagnostics.Diagnostic)
	end(out *bytes.Buffer)
}

// Reporter writes the findings of one run. It is not safe for concurrent use.
type Reporter struct {
	// Totals counts what was reported. The caller adds what only it knows.
	Totals Totals

	out     *bufio.Writer
	layout  layout
	pending bytes.Buffer
}

// New returns a reporter. Only Full and Concise use the palette.
func New(out io.Writer, format Format, palette Palette) *Reporter {
	r := &Reporter{out: bufio.NewWriterSize(out, 32<<10)}
	switch format {
	case Full:
		r.layout = fullLayout{palette: palette, totals: &r.Totals}
	case Concise:
		r.layout = conciseLayout{palette: palette}
	case JSON:
		r.layout = &jsonLayout{}
	case GitHub:
		r.layout = githubLayout{}
	case SARIF:
		r.layout = &sarifLayout{}
	}
	return r
}

// Add writes a file's findings. Each is written whole or not at all.
func (r *Reporter) Add(file File) {
	if len(file.Diagnostics) == 0 {
		return
	}
	indexed := &indexedFile{File: file, index: text.NewFileIndex(file.Source, text.UTF32), shownName: ShowPath(file.Name)}
	for _, d := range file.Diagnostics {
		r.Totals.Count(d)
		r.pending.Reset()
		r.layout.add(&r.pending, indexed, d)
		_, _ = r.pending.WriteTo(r.out) // the error stays, and Close returns it
	}
}

// Flush writes what is buffered, so that a message on another stream does not land inside a finding.
func (r *Reporter) Flush() { _ = r.out.Flush() }

// Close ends the report, and returns the first error in writing it.
func (r *Reporter) Close() error {
	r.pending.Reset()
	r.layout.end(&r.pending)
	_, _ = r.pending.WriteTo(r.out)
	return r.out.Flush()
}

// writeLine writes the parts and a line break.
func writeLine(out *bytes.Buffer, parts ...string) {
	for _, part := range parts {
		out.WriteString(part)
	}
	out.WriteByte('\n')
}
