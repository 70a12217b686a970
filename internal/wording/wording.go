// Package wording helps to write messages: quoting, lists, counts, near misses and word diffs.
package wording

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

const maxQuoted = 80

// Quote puts a user's text in a message: quoted, on one line, shortened, with unprintable characters escaped.
func Quote(s string) string { return strconv.Quote(Shorten(s, maxQuoted)) }

// AppendQuote appends Quote(s) to dst.
func AppendQuote(dst []byte, s string) []byte {
	s = Shorten(s, maxQuoted)
	if !isPlainASCII(s) {
		return strconv.AppendQuote(dst, s)
	}
	// Every finding quotes a name or two. Going through strconv for these adds 4% to a whole check.
	dst = append(dst, '"')
	dst = append(dst, s...)
	return append(dst, '"')
}

func isPlainASCII(s string) bool {
	for _, c := range []byte(s) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			return false
		}
	}
	return true
}

// Shorten cuts s to at most limit characters, and marks a cut with an ellipsis.
func Shorten(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	count := 0
	for offset := range s {
		if count == limit {
			return s[:offset] + "…"
		}
		count++
	}
	return s
}

// Printable escapes what a terminal would obey or hide: control characters, line breaks and bidirectional marks.
func Printable(s string) string {
	isHidden := func(r rune) bool { return r == utf8.RuneError || !strconv.IsGraphic(r) }
	if !strings.ContainsFunc(s, isHidden) {
		return s
	}
	var out strings.Builder
	for _, r := range s {
		if isHidden(r) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// List joins items as prose: "a, b and c".
func List(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " " + conjunction + " " + items[len(items)-1]
}

// Count writes a number with a regular noun: "1 tool", "2 tools".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
