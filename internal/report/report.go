// Package report writes findings for people and for programs: as text, JSON, GitHub annotations or SARIF.
package report

import (
	"bufio"
	"bytes"
	"io"

	"tooldef/diagnostics"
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

// layout is one format. It may hold findings back until the end.
type layout interface {
	add(out *bytes.Buffer, file *indexedFile, d *diagnostics.Diagnostic)
	end(out *bytes.Buffer)
}

// Options says how to write a report.
type Options struct {
	Format  Format
	Palette Palette // for Full and Concise
	// MinSeverity leaves lesser findings out of the report. They still count.
	MinSeverity diagnostics.Severity
	// Unfolded makes Full show every finding, however many there are.
	Unfolded bool
	// Statistics writes a count for each rule in place of the findings, as JSON or as text.
	Statistics bool
}

// Reporter writes the findings of one run. It is not safe for concurrent use.
type Reporter struct {
	// Totals counts what was reported. The caller adds what only it knows.
	Totals Totals

	options  Options
	verdicts verdicts
	out      *bufio.Writer
	layout   layout
	pending  bytes.Buffer
}

// New returns a reporter.
func New(out io.Writer, options Options) *Reporter {
	r := &Reporter{options: options, out: bufio.NewWriterSize(out, 32<<10)}
	r.layout = r.newLayout()
	return r
}

func (r *Reporter) newLayout() layout {
	o := r.options
	full := fullLayout{palette: o.Palette, totals: &r.Totals}
	switch {
	case o.Statistics:
		return &statisticsLayout{palette: o.Palette, asJSON: o.Format == JSON, tally: tally{}}
	case o.Format == Concise:
		return conciseLayout{palette: o.Palette}
	case o.Format == JSON:
		return &jsonLayout{}
	case o.Format == GitHub:
		return &githubLayout{}
	case o.Format == SARIF:
		return &sarifLayout{}
	case o.Unfolded:
		return full
	}
	return &foldedLayout{full: full, tally: tally{}}
}

// Add writes a file's findings. Each is written whole or not at all.
func (r *Reporter) Add(file File) {
	if r.options.Format == Full {
		r.verdicts.add(file)
	}
	if len(file.Diagnostics) == 0 {
		return
	}
	indexed := newIndexedFile(file)
	for _, d := range file.Diagnostics {
		r.Totals.Count(d)
		if d.Severity < r.options.MinSeverity {
			r.Totals.Omitted++
			continue
		}
		if d.Rule.Group == diagnostics.Portable && r.options.Format == Full {
			r.Totals.Portability++
		}
		r.pending.Reset()
		r.layout.add(&r.pending, indexed, d)
		_, _ = r.pending.WriteTo(r.out) // the error stays, and Close returns it
	}
}

// Verdicts says in a line for each target what it refuses. Only Full has them.
// hadTrouble says that some input was never added.
func (r *Reporter) Verdicts(hadTrouble bool) string {
	if hadTrouble {
		r.verdicts.gap = "everything"
	}
	return r.verdicts.describe(r.options.Palette)
}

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
