package jsontree

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"tooldef/internal/wording"
)

func (p *parser) skipSpace() {
	for {
		p.pos = spaceEnd(p.src, p.pos)
		if !mayStartNonJSONSpace(p.peek()) || !p.skipNonJSONSpace() {
			return
		}
	}
}

func mayStartNonJSONSpace(c byte) bool {
	switch c {
	case '/', '#', '<', '=', '>':
		return true
	}
	return c >= utf8.RuneSelf
}

// skipNonJSONSpace skips a comment, a conflict marker, or blanks that JSON does not know.
func (p *parser) skipNonJSONSpace() bool {
	start, rest := p.pos, p.src[p.pos:]
	switch {
	case slices.Contains([]string{"<<<<<<<", "=======", ">>>>>>>"}, rest[:min(len(rest), 7)]):
		p.pos = p.lineEnd(start)
		p.guessAt(start, p.pos, "This is a merge conflict's marker", "Resolve the conflict", nil)
		return true
	case rest[0] == '#', strings.HasPrefix(rest, "//"):
		p.pos = p.lineEnd(start)
	case strings.HasPrefix(rest, "/*"):
		_, after, _ := strings.Cut(rest[2:], "*/")
		p.pos = len(p.src) - len(after)
	default:
		first, _ := utf8.DecodeRuneInString(rest)
		if !isOddSpace(first) {
			return false
		}
		p.pos = len(p.src) - len(strings.TrimLeftFunc(rest, func(r rune) bool { return r == ' ' || isOddSpace(r) }))
		spaces := strings.Repeat(" ", utf8.RuneCountInString(p.src[start:p.pos]))
		p.errorAt(start, p.pos, fmt.Sprintf("The invisible character %U is not JSON white space", first), "Use plain spaces",
			replace(start, p.pos, spaces))
		return true
	}
	isComplete := strings.HasPrefix(rest, "//") || strings.HasSuffix(p.src[start+1:p.pos], "*/")
	if p.allowsComments && rest[0] == '/' && isComplete {
		p.tree.comments = append(p.tree.comments, p.span(start, p.pos))
		return true
	}
	from, to := len(strings.TrimRight(p.src[:start], " \t")), p.pos
	if _, startsLine := p.indentBefore(start); startsLine && (p.peek() == '\r' || p.peek() == '\n') {
		from = len(strings.TrimSuffix(p.src[:from-1], "\r"))
	}
	problem := "JSON allows no comments"
	if p.allowsComments {
		problem = "A comment in JSONC starts with //, or stands between /* and */"
	}
	p.errorAt(start, p.pos, problem, "Remove the comment", replace(from, to, ""))
	return true
}

func isOddSpace(r rune) bool {
	return r >= utf8.RuneSelf && (unicode.IsSpace(r) || unicode.Is(unicode.Cf, r))
}

// word reads up to the next delimiter, and always at least one byte if there is one.
func (p *parser) word() string {
	start := p.pos
	for !p.atDelimiter() {
		p.pos++
	}
	p.pos = min(max(p.pos, start+1), len(p.src))
	return p.src[start:p.pos]
}

func (p *parser) atDelimiter() bool {
	switch c := p.peek(); c {
	case ',', ':', '"', '{', '}', '[', ']':
		return true
	case '/':
		return p.byteAt(p.pos+1) == '/' || p.byteAt(p.pos+1) == '*'
	default:
		return c <= ' '
	}
}

// bareValue reads a value that starts with no double quote or bracket.
func (p *parser) bareValue() Kind {
	if p.wronglyQuoted() {
		p.tree.records[p.current].flags |= encodedValue
		return String
	}
	start := p.pos
	word := p.word()
	respell := func(language, spelling string) {
		p.errorAt(start, p.pos, word+" is "+language+", not JSON", "Write "+spelling, replace(start, p.pos, spelling))
	}
	switch word {
	case "true", "false":
		return Bool
	case "null":
		return Null
	case "True", "False":
		respell("Python", strings.ToLower(word))
		return Bool
	case "None":
		respell("Python", "null")
		return Null
	case "undefined":
		respell("JavaScript", "null")
		return Null
	case "NaN", "Infinity", "-Infinity":
		p.errorAt(start, p.pos, word+" is not a JSON number, though Python writes it", "Use a finite number or remove the member", nil)
		return Invalid
	}
	switch {
	case looksLikeNumber(word) && gjson.Valid(word):
		return Number
	case looksLikeNumber(word):
		p.guessAt(start, p.pos, wording.Quote(word)+" is not a JSON number", "Write it like 12, -0.5 or 1e3, or quote it", nil)
	case strings.HasPrefix(word, "```"):
		p.guessAt(start, p.pos, "A Markdown code fence is not JSON", "Remove the fence lines", nil)
	default:
		p.guessAt(start, p.pos, wording.Quote(word)+" is not a JSON value", "Put text in double quotes", nil)
	}
	return Invalid
}

func looksLikeNumber(word string) bool {
	return word != "" && strings.IndexByte("+-.0123456789", word[0]) >= 0
}
