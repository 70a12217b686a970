package report

import (
	"strconv"
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/fix"
	"tooldef/internal/text"
)

type fullLayout struct {
	palette Palette
	totals  *Totals
	gutter  string // as wide as the finding's widest line number
}

func (l *fullLayout) finding(dst []byte, file *located, d *diagnostics.Diagnostic) []byte {
	last := d.Span().Start
	if d.Related != nil {
		last = max(last, d.Related.Span.Start)
	}
	lastLine, _ := file.at(last)
	l.gutter = strings.Repeat(" ", len(strconv.Itoa(lastLine)))

	dst = appendHeadline(dst, l.palette, d)
	dst = append(appendPlace(l.palette.paint(dst, blue, l.gutter, "--> "), file, d.Span().Start), '\n')
	dst = l.frame(dst, file, d.Span(), "^", colorOf(d.Severity), "")
	if d.Related != nil {
		dst = l.frame(dst, file, d.Related.Span, "-", blue, " "+Plain(d.Related.Message))
	}
	if label, title := l.offer(file, d); title != "" {
		dst = l.palette.paint(l.palette.paint(dst, blue, l.gutter, " = "), green, label, ": ")
		dst = append(defuse(append(dst, title...), len(dst)), '\n')
	}
	return append(dst, '\n')
}

func (*fullLayout) end(dst []byte) []byte { return dst }

func (l *fullLayout) frame(dst []byte, file *located, span text.Span, marker string, c color, label string) []byte {
	line, _ := file.at(span.Start)
	number, shown := strconv.Itoa(line), excerptAround(file.Source, span)
	dst = l.palette.paint(dst, blue, l.gutter[len(number):], number, " | ")
	dst = append(append(append(append(dst, shown.before...), shown.marked...), shown.after...), '\n')
	dst = append(l.palette.paint(dst, blue, l.gutter, " | "), strings.Repeat(" ", displayWidth(shown.before))...)
	return append(l.palette.paint(dst, c, strings.Repeat(marker, max(displayWidth(shown.marked), 1)), label), '\n')
}

// offer names a finding's best fix by how it gets applied, and counts it for the summary.
func (l *fullLayout) offer(file *located, d *diagnostics.Diagnostic) (label, title string) {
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
