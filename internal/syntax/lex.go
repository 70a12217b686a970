package syntax

import (
	"strings"
	"unicode/utf8"

	"tooldef/internal/text"
)

// lexer cuts source code into tokens and pairs its brackets. It knows just enough of a language
// to tell code from strings and comments.
type lexer struct {
	code
	pos        int
	startsLine bool
	// open is the innermost open group, and openCount counts the open ones by their closing bracket.
	open      int32
	openCount [utf8.RuneSelf]int32
	// isUnbalanced is true once a bracket has found no partner.
	isUnbalanced bool

	blockIndents []int       // Python: of the open functions and classes
	embeddings   []embedding // JavaScript: the open templates and JSX elements
}

const noBreakSpace = "\u00a0"

// bytesPerToken is about what a file of indented literals has. Other code has fewer, and the slice grows.
const bytesPerToken = 8

func lex(source string, syntax Syntax) *code {
	l := &lexer{code: code{source: source, syntax: syntax}, startsLine: true}
	l.pos = len(source) - len(strings.TrimPrefix(source, text.BOM))
	l.tokens = make([]token, 1, len(source)/bytesPerToken+2)
	l.groups = make([]group, 1, strings.Count(source, "{")+strings.Count(source, "[")+strings.Count(source, "(")+1)
	for l.skipBlanks(); l.pos < len(source); l.skipBlanks() {
		l.next()
	}
	for l.open != 0 {
		l.abandonGroup()
	}
	l.groups[0].last = int32(len(l.tokens))
	l.startsLine = true
	l.emit(endToken, 0)
	if l.isUnbalanced {
		l.distrustMisalignedGroups()
	}
	return &l.code
}

func (l *lexer) skipBlanks() {
	source, pos := l.source, l.pos
	for ; pos < len(source) && source[pos] <= ' '; pos++ {
		if source[pos] == '\n' || source[pos] == '\r' {
			l.startsLine = true
		}
	}
	l.pos = pos
}

func (l *lexer) next() {
	c := l.source[l.pos]
	if l.syntax == Python && l.startsLine && c != '#' {
		l.followIndentation()
	}
	switch c {
	case ',', ';':
		l.emit(tokenKind(c), 1)
	case ':':
		l.colon()
	case '{', '[', '(':
		l.openGroup(c)
		l.emit(tokenKind(c), 1)
	case '}', ']', ')':
		l.closeGroup(c)
	case '"', '\'':
		l.quoted(0)
	default:
		switch {
		case isDigit(c), c == '.' && isDigit(l.peek(1)):
			l.number()
		case strings.HasPrefix(l.rest(), noBreakSpace):
			l.comment(len(noBreakSpace)) // pasted from a web page. Edits leave it alone.
		case isNameByte(c):
			l.name()
		case l.syntax == Python:
			l.pythonSymbol(c)
		default:
			l.javaScriptSymbol(c)
		}
	}
}

func (l *lexer) colon() {
	if l.syntax == Python && l.peek(1) == '=' {
		l.emit(updateToken, 2)
	} else {
		l.emit(':', 1)
	}
}

// peek returns the byte at a distance from the current one, or 0 past the end.
func (l *lexer) peek(distance int) byte {
	if l.pos+distance < len(l.source) {
		return l.source[l.pos+distance]
	}
	return 0
}

func (l *lexer) rest() string { return l.source[l.pos:] }

// emit adds the next bytes as a token.
func (l *lexer) emit(kind tokenKind, length int) {
	l.tokens = append(l.tokens, token{})
	t := &l.tokens[len(l.tokens)-1] // filled in place: copying a struct with small fields stalls the processor
	t.start, t.end, t.group, t.kind, t.startsLine = int32(l.pos), int32(l.pos+length), l.open, kind, l.startsLine
	l.pos += length
	l.startsLine = false
}

func (l *lexer) comment(length int) {
	l.comments = append(l.comments, text.Span{Start: l.pos, End: l.pos + length})
	l.pos += length
}

// lineLength measures s up to its first line break.
func lineLength(s string) int {
	for i := range len(s) {
		if s[i] == '\n' || s[i] == '\r' {
			return i
		}
	}
	return len(s)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isLetter(c byte) bool { return ('a' <= c && c <= 'z') || ('A' <= c && c <= 'Z') }

func isNameByte(c byte) bool {
	return isLetter(c) || isDigit(c) || c == '_' || c == '$' || c >= utf8.RuneSelf
}

// nameLength measures the name at the start of s.
func nameLength(s string) int {
	length := 0
	for length < len(s) && isNameByte(s[length]) {
		length++
	}
	return length
}

func (l *lexer) name() {
	length := nameLength(l.rest())
	isQuoteNext := l.peek(length) == '"' || l.peek(length) == '\''
	if l.syntax == Python && isQuoteNext && isStringPrefix(l.rest()[:length]) {
		l.quoted(length)
		return
	}
	l.emit(nameToken, length)
}

func (l *lexer) number() {
	length := 1
	for {
		c, previous := l.peek(length), l.peek(length-1)
		isExponentSign := (c == '+' || c == '-') && (previous == 'e' || previous == 'E')
		if !isNameByte(c) && c != '.' && !isExponentSign {
			l.emit(numberToken, length)
			return
		}
		length++
	}
}

// quoted reads a string in single, double or triple quotes. One that is not closed ends with its line.
func (l *lexer) quoted(prefixLength int) {
	rest := l.rest()[prefixLength:]
	quote := openingQuote(rest, l.syntax)
	length, isClosed := stringLength(rest, quote)
	if isClosed {
		l.emit(stringToken, prefixLength+length)
		return
	}
	l.groups[l.open].isBroken = true
	l.emit(otherToken, prefixLength+length)
}

// openingQuote returns the quote that starts a string: one character, or Python's three.
func openingQuote(s string, syntax Syntax) string {
	if syntax == Python && len(s) >= 3 && s[1] == s[0] && s[2] == s[0] {
		return s[:3]
	}
	return s[:1]
}

// stringLength measures the string that starts s, with its quotes.
func stringLength(s, quote string) (length int, isClosed bool) {
	// Most of a file is strings that end at the next quote, which IndexByte finds several times faster than the loop.
	end := 1 + strings.IndexByte(s[1:], s[0])
	isUnescaped := end > 0 && s[end-1] != '\\'
	if len(quote) == 1 && isUnescaped && strings.IndexByte(s[:end], '\n') < 0 {
		return end + 1, true
	}
	for i := len(quote); i < len(s); i++ {
		switch c := s[i]; {
		case c == quote[0] && strings.HasPrefix(s[i:], quote):
			return i + len(quote), true
		case c == '\\' && strings.HasPrefix(s[i+1:], "\r\n"):
			i += len("\r\n")
		case c == '\\':
			i++
		case (c == '\n' || c == '\r') && len(quote) == 1:
			return i, false
		}
	}
	return len(s), false
}

// operator reads punctuation, and tells apart only what reading literals and constants needs.
func (l *lexer) operator(c byte) {
	next := l.peek(1)
	switch {
	case c == '=' && next == '>':
		l.emit(arrowToken, 2)
	case c == '=' && next == '=', c == '!' && next == '=':
		l.emit(otherToken, len(l.rest())-len(strings.TrimLeft(l.rest()[1:], "=")))
	case (c == '<' || c == '>') && next == '=':
		l.emit(otherToken, 2)
	case next == '=' && strings.IndexByte("+-*/%&|^", c) >= 0:
		l.emit(updateToken, 2)
	case next == c && strings.IndexByte("&|?", c) >= 0 && l.peek(2) == '=':
		l.emit(updateToken, 3)
	case next == c && strings.IndexByte("&|?", c) >= 0:
		l.emit(otherToken, 2)
	default:
		l.emit(tokenKind(c), 1)
	}
}
