// Package text holds byte spans, edits and the one converter between offsets and positions.
package text

import (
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
	mayCutBothAt := func(inOld, inReplacement int) bool {
		return mayCutAt(old, inOld) && mayCutAt(replacement, inReplacement)
	}
	head := commonPrefixLength(old, replacement)
	for head > 0 && !mayCutBothAt(head, head) {
		head--
	}
	tail := commonSuffixLength(old[head:], replacement[head:])
	for tail > 0 && !mayCutBothAt(len(old)-tail, len(replacement)-tail) {
		tail--
	}
	return Edit{Span: Span{Start: e.Start + head, End: e.End - tail}, NewText: replacement[head : len(replacement)-tail]}
}

func commonPrefixLength(a, b string) (length int) {
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}

func commonSuffixLength(a, b string) (length int) {
	for length < min(len(a), len(b)) && a[len(a)-1-length] == b[len(b)-1-length] {
		length++
	}
	return length
}

// isBoundary reports whether an editor can name the offset: it is not inside a character or a CRLF.
func isBoundary(s string, offset int) bool {
	if offset <= 0 || offset >= len(s) {
		return true
	}
	splitsCRLF := s[offset-1] == '\r' && s[offset] == '\n'
	return utf8.RuneStart(s[offset]) && !splitsCRLF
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
