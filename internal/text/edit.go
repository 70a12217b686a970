// Package text holds byte spans, edits and the one converter between offsets and positions.
package text

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// BOM is the UTF-8 byte order mark. Offsets count it like any other bytes.
const BOM = "\ufeff"

// Span is the half-open byte range [Start, End).
type Span struct{ Start, End int }

// Len returns the number of bytes in the span.
func (s Span) Len() int { return s.End - s.Start }

// Covers reports whether other lies inside the span.
func (s Span) Covers(other Span) bool { return s.Start <= other.Start && other.End <= s.End }

// Touches reports whether the spans overlap or meet, as a cursor meets the end of a word.
func (s Span) Touches(other Span) bool { return s.Start <= other.End && other.Start <= s.End }

// Edit replaces a span with new text.
type Edit struct {
	Span
	NewText string
}

// SortEdits puts edits in text order, an insertion before a replacement that starts at the same place.
func SortEdits(edits []Edit) {
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
}

// Apply returns src after the edits, which are sorted and disjoint.
func Apply(src string, edits []Edit) string {
	size := len(src)
	for _, edit := range edits {
		size += edit.growth()
	}
	var out strings.Builder
	out.Grow(size)
	done := 0
	for _, edit := range edits {
		out.WriteString(src[done:edit.Start])
		out.WriteString(edit.NewText)
		done = edit.End
	}
	out.WriteString(src[done:])
	return out.String()
}

func (e Edit) growth() int { return len(e.NewText) - e.Len() }

// Trim shrinks the edit to the part of src that changes, without splitting a word, a character or a CRLF.
func (e Edit) Trim(src string) Edit {
	old, replacement := src[e.Start:e.End], e.NewText
	head := 0
	for head < min(len(old), len(replacement)) && old[head] == replacement[head] {
		head++
	}
	for head > 0 && (!mayCutAt(old, head) || !mayCutAt(replacement, head)) {
		head--
	}
	tail := 0
	for tail < min(len(old), len(replacement))-head && old[len(old)-1-tail] == replacement[len(replacement)-1-tail] {
		tail++
	}
	for tail > 0 && (!mayCutAt(old, len(old)-tail) || !mayCutAt(replacement, len(replacement)-tail)) {
		tail--
	}
	return Edit{Span{e.Start + head, e.End - tail}, replacement[head : len(replacement)-tail]}
}

// isBoundary reports whether an editor can name the offset: it is not inside a character or a CRLF.
func isBoundary(s string, offset int) bool {
	if offset <= 0 || offset >= len(s) {
		return true
	}
	return utf8.RuneStart(s[offset]) && (s[offset] != '\n' || s[offset-1] != '\r')
}

// mayCutAt reports whether an edit may start or end at an offset.
func mayCutAt(s string, offset int) bool {
	splitsWord := offset > 0 && offset < len(s) && isInWord(s[offset-1]) && isInWord(s[offset])
	return isBoundary(s, offset) && !splitsWord
}

// isInWord takes all that lies outside ASCII for letters.
func isInWord(b byte) bool {
	return b >= utf8.RuneSelf || unicode.IsLetter(rune(b)) || unicode.IsDigit(rune(b)) || strings.IndexByte("_-.$", b) >= 0
}

// Compose joins two rounds of edits into one against the original text.
// second was made against the outcome of first, and result is the text after both.
func Compose(first, second []Edit, result string) []Edit {
	composed := make([]Edit, 0, len(first)+len(second))
	firstGrowth, secondGrowth := 0, 0
	// Offsets are in the text between the rounds, where both lists can be compared.
	nextStart := func() (start int, isFirst bool) {
		if len(first) > 0 && (len(second) == 0 || first[0].Start+firstGrowth <= second[0].Start) {
			return first[0].Start + firstGrowth, true
		}
		return second[0].Start, false
	}
	for len(first)+len(second) > 0 {
		start, _ := nextStart()
		originalStart, resultStart, end := start-firstGrowth, start+secondGrowth, start
		for len(first)+len(second) > 0 {
			at, isFirst := nextStart()
			if at > end {
				break
			}
			if isFirst {
				end = max(end, at+len(first[0].NewText))
				firstGrowth += first[0].growth()
				first = first[1:]
			} else {
				end = max(end, second[0].End)
				secondGrowth += second[0].growth()
				second = second[1:]
			}
		}
		composed = append(composed, Edit{Span{originalStart, end - firstGrowth}, result[resultStart : end+secondGrowth]})
	}
	return composed
}
