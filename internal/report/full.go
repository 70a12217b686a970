package report

import (
	"bytes"
	"strconv"
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/fix"
	"tooldef/internal/text"
)

// fullLayout shows each finding with its line and its best fix.
type fullLayout struct {
	palette Palette
	totals  *Totals
}

func (l fullLayout) add(out *bytes.Buffer, file *indexedFile, d *diagnostics.Diagnostic) {
	frame := codeFrame{out: out, file: file, palette: l.palette, gutter: gutterFor(file, d)}
	writeLine(out, l.palette.label(d.Severity, d.Rule), ": ", escape(d.Message()))
	writeLine(out, l.palette.paint(blue, frame.gutter+"--> "), file.location(d.Span().Start))
	frame.underline(d.Span(), "^", colorOf(d.Severity), "")
	if d.Related != nil {
		frame.underline(d.Related.Span, "-", blue, " "+Plain(d.Related.Message))
	}
	if label, title := l.offer(file, d); title != "" {
		writeLine(out, l.palette.paint(blue, frame.gutter+" = "), l.palette.paint(green, label+": "), escape(title))
	}
	writeLine(out)
}

func (fullLayout) end(*bytes.Buffer) {}

// offer names a finding's best fix by how it gets applied, and counts it for the summary.
func (l fullLayout) offer(file *indexedFile, d *diagnostics.Diagnostic) (label, title string) {
	fixes := d.AllFixes()
	if file.OnFix != nil {
		built := *d
		built.Fixes = func() []diagnostics.Fix { return fixes }
		if fix, ok := file.OnFix.FixFor(&built); ok {
			l.totals.Fixable++
			return "fix", fix.Title
		}
		if fix, ok := (fix.Selection{Unsafe: true}).FixFor(&built); ok {
			l.totals.UnsafeFixable++
			return "unsafe fix", fix.Title
		}
	}
	if len(fixes) == 0 {
		return "", ""
	}
	return "editor fix", fixes[0].Title
}

// codeFrame shows the lines of one finding.
type codeFrame struct {
	out     *bytes.Buffer
	file    *indexedFile
	palette Palette
	gutter  string
}

// gutterFor returns as many spaces as the finding's widest line number takes.
func gutterFor(file *indexedFile, d *diagnostics.Diagnostic) string {
	last := d.Span().Start
	if d.Related != nil {
		last = max(last, d.Related.Span.Start)
	}
	line, _ := file.position(last)
	return strings.Repeat(" ", len(strconv.Itoa(line)))
}

func (f codeFrame) underline(span text.Span, marker string, c color, label string) {
	line, _ := f.file.position(span.Start)
	number := strconv.Itoa(line)
	shown := excerptAround(f.file.Source, span)
	indent := strings.Repeat(" ", displayWidth(shown.before))
	marks := strings.Repeat(marker, max(displayWidth(shown.marked), 1))
	writeLine(f.out, f.palette.paint(blue, f.gutter[len(number):]+number+" | "), shown.before, shown.marked, shown.after)
	writeLine(f.out, f.palette.paint(blue, f.gutter+" | "), indent, f.palette.paint(c, marks+label))
}
