package jsontree

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// stringToken reads a string in double quotes, and sets encoded if it cannot be sliced from the source.
func (p *parser) stringToken(encoded flags) {
	start := p.pos
	p.pos++
	for {
		p.pos = plainTextEnd(p.src, p.pos)
		c := p.peek()
		if c == '"' {
			p.pos++
			return
		}
		p.tree.records[p.current].flags |= encoded
		switch {
		case c == '\\':
			p.escapeSequence()
		case p.pos == len(p.src) || c == '\n' || c == '\r':
			if encoded == encodedKey || !p.wrappedString(start) {
				p.guessAt(start, p.pos, "This string has no closing quote", "Add the quote", nil)
			}
			return
		default:
			p.pos++
			p.errorAt(p.pos-1, p.pos, fmt.Sprintf("A string cannot hold the control character %U", c), "Write "+escape(c),
				replace(p.pos-1, p.pos, escape(c)))
		}
	}
}

func (p *parser) escapeSequence() {
	start := p.pos
	if length := escapeLength(p.src[start:]); length > 0 {
		p.pos += length
		return
	}
	p.pos++
	if p.peek() == '\'' {
		p.errorAt(start, p.pos+1, `JSON has no escape \'`, "Remove the backslash", replace(start, p.pos, ""))
	} else {
		p.errorAt(start, p.pos, "This backslash starts no JSON escape", "Double the backslash", replace(start, start, `\`))
	}
}

// escapeLength measures the JSON escape at the start of s, and returns 0 if it is not one.
func escapeLength(s string) int {
	switch {
	case len(s) >= 2 && strings.IndexByte(`"\/bfnrt`, s[1]) >= 0:
		return 2
	case len(s) >= 6 && s[1] == 'u' && strings.Trim(s[2:6], "0123456789abcdefABCDEF") == "":
		return 6
	}
	return 0
}

// wrappedString reads on past a line break, if the string is prose that ends on a later line.
func (p *parser) wrappedString(start int) bool {
	next := strings.TrimLeft(p.src[p.pos:], " \t\r\n")
	if next == "" || strings.IndexByte(`"{}[],`, next[0]) >= 0 {
		return false
	}
	end := closingQuote(p.src, p.pos)
	if end < 0 {
		return false
	}
	if after := strings.TrimLeft(p.src[end+1:], " \t"); after == "" || strings.IndexByte(",}]\r\n", after[0]) < 0 {
		return false
	}
	p.errorAt(start, p.pos, "A string cannot run over several lines", `Write each line break as \n`,
		replace(start, end+1, requote(p.src[start:end+1])))
	p.pos = end + 1
	return true
}

// closingQuote finds the next double quote that is not escaped, or returns -1.
func closingQuote(src string, from int) int {
	for i := from; i < len(src); i++ {
		switch src[i] {
		case '\\':
			i++
		case '"':
			return i
		}
	}
	return -1
}

// closersOf returns the characters that may close a string opened by r, or "" if r opens none.
func closersOf(r rune) string {
	switch r {
	case '"':
		return `"`
	case '\'':
		return "'"
	case '‘', '’':
		return "‘’'"
	case '“', '”', '„':
		return `“”"`
	}
	return ""
}

// wronglyQuoted reads a string in single or curly quotes, if one comes next.
func (p *parser) wronglyQuoted() bool {
	start := p.pos
	if c := p.peek(); c != '\'' && c < utf8.RuneSelf {
		return false
	}
	opener, size := utf8.DecodeRuneInString(p.src[start:])
	closers := closersOf(opener)
	if closers == "" {
		return false
	}
	problem := "JSON strings take straight double quotes, not curly quotes"
	if opener == '\'' {
		problem = "JSON strings take double quotes, not single quotes"
	}
	for p.pos += size; p.pos < len(p.src) && p.peek() != '\n' && p.peek() != '\r'; {
		r, size := utf8.DecodeRuneInString(p.src[p.pos:])
		p.pos += size
		if strings.ContainsRune(closers, r) {
			p.errorAt(start, p.pos, problem, "Use double quotes", replace(start, p.pos, requote(p.src[start:p.pos])))
			return true
		}
		if r == '\\' && (p.peek() == '\'' || p.peek() == '\\') {
			p.pos++
		}
	}
	p.guessAt(start, p.pos, problem, "Use double quotes", nil)
	return true
}

// requote turns a string token of any style, finished or not, into a JSON string.
func requote(token string) string {
	opener, size := utf8.DecodeRuneInString(token)
	closers := closersOf(opener)
	if closers != "" {
		token = token[size:]
	}
	out := append(make([]byte, 0, len(token)+2), '"')
	for token != "" {
		r, size := utf8.DecodeRuneInString(token)
		switch {
		case size == len(token) && strings.ContainsRune(closers, r), strings.HasPrefix(token, "\r\n"):
		case strings.HasPrefix(token, `\'`):
			out, size = append(out, '\''), 2
		case r == '\\' && escapeLength(token) > 0:
			size = escapeLength(token)
			out = append(out, token[:size]...)
		case r < ' ' || r == '"' || r == '\\':
			out = append(out, escape(byte(r))...)
		default:
			out = append(out, token[:size]...)
		}
		token = token[size:]
	}
	return string(append(out, '"'))
}
