package report

import (
	"strconv"

	"tooldef/diagnostics"
)

type conciseLayout struct{ palette Palette }

func (l conciseLayout) finding(dst []byte, file *located, d *diagnostics.Diagnostic) []byte {
	return appendHeadline(append(appendPlace(dst, file, d.Span().Start), ": "...), l.palette, d)
}

func (conciseLayout) end(dst []byte) []byte { return dst }

// appendPlace writes file:line:column.
func appendPlace(dst []byte, file *located, offset int) []byte {
	line, column := file.at(offset)
	return appendNumber(appendNumber(append(dst, file.shownName...), ":", line), ":", column)
}

func appendNumber(dst []byte, prefix string, number int) []byte {
	return strconv.AppendInt(append(dst, prefix...), int64(number), 10)
}

// appendHeadline writes the line severity[rule]: message.
func appendHeadline(dst []byte, palette Palette, d *diagnostics.Diagnostic) []byte {
	dst = append(palette.paint(dst, colorOf(d.Severity), d.Severity.String(), "[", d.Rule.Name, "]"), ": "...)
	return append(defuse(d.AppendMessage(dst), len(dst)), '\n')
}
