package report

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"tooldef/internal/text"
)

// An excerpt's share of columns. What the first two parts leave of the whole goes to the third.
const (
	maxBefore  = 32
	maxMarked  = 48
	maxExcerpt = 92
	// reach is how many bytes of a line are looked at on each side, so that a minified file costs no more.
	reach = 4 * maxExcerpt
)

// excerpt is the part of a line around a span, ready to print.
type excerpt struct{ before, marked, after string }

func excerptAround(source string, span text.Span) excerpt {
	const lineBreaks = "\r\n"
	before := source[max(span.Start-reach, 0):span.Start]
	before = strings.TrimLeft(before[strings.LastIndexAny(before, lineBreaks)+1:], " \t"+text.BOM)
	rest := source[span.Start:min(span.Start+reach, len(source))]
	if end := strings.IndexAny(rest, lineBreaks); end >= 0 {
		rest = rest[:end]
	}
	end := min(span.Len(), len(rest))
	e := excerpt{before: keepEnd(printable(before), maxBefore), marked: printable(rest[:end])}
	if displayWidth(e.marked) > maxMarked {
		e.marked = keepStart(e.marked, maxMarked)
	} else {
		e.after = keepStart(printable(rest[end:]), maxExcerpt-displayWidth(e.before)-displayWidth(e.marked))
	}
	if whole := e.before + e.marked + e.after; Plain(whole) != whole { // a CI command lies across the parts
		e.before, e.marked = strings.ReplaceAll(e.before, "#", `\u0023`), strings.ReplaceAll(e.marked, "#", `\u0023`)
	}
	return e
}

func printable(s string) string { return Plain(strings.ReplaceAll(s, "\t", " ")) }

func keepStart(s string, columns int) string {
	for at, r := range s {
		columns -= runeWidth(r)
		if columns < 0 {
			return s[:at] + "…"
		}
	}
	return s
}

func keepEnd(s string, columns int) string {
	for at := len(s); at > 0; {
		r, size := utf8.DecodeLastRuneInString(s[:at])
		columns -= runeWidth(r)
		if columns < 0 {
			return "…" + s[at:]
		}
		at -= size
	}
	return s
}

// displayWidth counts the columns that printable text takes in a terminal.
func displayWidth(s string) (columns int) {
	for _, r := range s {
		columns += runeWidth(r)
	}
	return columns
}

func runeWidth(r rune) int {
	if r < utf8.RuneSelf {
		return 1
	}
	if unicode.In(r, unicode.Mn, unicode.Me) {
		return 0
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}
