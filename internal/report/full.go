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
	l.write(out, file, d, l.offer(file, d))
}

func (l fullLayout) write(out *bytes.Buffer, file *indexedFile, d *diagnostics.Diagnostic, offer fixOffer) {
	frame := codeFrame{out: out, file: file, palette: l.palette, gutter: gutterFor(file, d)}
	writeLine(out, l.palette.label(d.Severity, d.Rule), ": ", escape(d.Message()))
	writeLine(out, l.palette.paint(blue, frame.gutter+"--> "), file.locationWithPlace(d))
	frame.underline(d.Span(), "^", colorOf(d.Severity), "")
	if d.Related != nil {
		frame.underline(d.Related.Span, "-", blue, " "+Plain(d.Related.Message))
	}
	if offer.title != "" {
		writeLine(out, l.palette.paint(blue, frame.gutter+" = "), l.palette.paint(green, offer.label+": "), escape(offer.title))
	}
	writeLine(out)
}

func (fullLayout) end(*bytes.Buffer) {}

// fixOffer is a finding's best fix, labelled by how it gets applied.
type fixOffer struct{ label, title string }

// offer finds a finding's best fix, and counts it for the summary.
func (l fullLayout) offer(file *indexedFile, d *diagnostics.Diagnostic) fixOffer {
	if file.IsLive {
		return fixOffer{}
	}
	fixes := d.AllFixes()
	if file.OnFix != nil {
		built := *d
		built.Fixes = func() []diagnostics.Fix { return fixes }
		if fix, ok := file.OnFix.FixFor(&built); ok {
			l.totals.Fixable++
			return fixOffer{"fix", fix.Title}
		}
		if fix, ok := (fix.Selection{Unsafe: true}).FixFor(&built); ok {
			l.totals.UnsafeFixable++
			return fixOffer{"unsafe fix", fix.Title}
		}
	}
	if len(fixes) == 0 {
		return fixOffer{}
	}
	return fixOffer{"editor fix", fixes[0].Title}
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
