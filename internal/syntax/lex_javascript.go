package syntax

import "strings"

// embedding is a template or a JSX element. Its text is skipped, but for the code in braces.
type embedding struct {
	// hole is the group of the braces that are being read.
	hole       int32
	isTemplate bool
	// depth counts the open JSX elements, and inTag is true among the attributes of one.
	depth int
	inTag bool
}

func (l *lexer) javaScriptSymbol(c byte) {
	switch next := l.peek(1); {
	case c == '/' && next == '/', c == '#' && next == '!':
		l.comment(lineLength(l.rest()))
	case c == '/' && next == '*':
		_, after, _ := strings.Cut(l.rest()[2:], "*/")
		l.comment(len(l.rest()) - len(after))
	case c == '/' && l.expectsValue():
		l.emit(otherToken, regexpLength(l.rest()))
	case c == '`':
		l.templateText(1)
	case c == '<' && l.syntax == JavaScript && startsElement(l.rest()) && l.expectsValue():
		l.emit(otherToken, 1)
		l.jsxText(embedding{depth: 1, inTag: true})
	case strings.HasPrefix(l.rest(), "..."):
		l.emit(spreadToken, 3)
	case c == '?' && next == '.' && !isDigit(l.peek(2)):
		l.emit('.', 2)
	case next == c && (c == '+' || c == '-'):
		l.emit(updateToken, 2)
	default:
		l.operator(c)
	}
}

// expectsValue reports whether a value may start here. If not, a slash divides and < compares.
func (l *lexer) expectsValue() bool {
	last := len(l.tokens) - 1
	switch l.kind(last) {
	case nameToken:
		switch l.text(last) {
		case "return", "typeof", "case", "in", "of", "else", "yield", "await", "void", "default":
			return l.kind(last-1) != '.'
		}
		return false
	case stringToken, numberToken, ')', ']', '}', '<':
		return false
	case '!':
		followsValue := l.kind(last-1) == nameToken || l.tokens[last-1].isCloser() // as in TypeScript's x!
		return l.tokens[last].startsLine || !followsValue
	case updateToken:
		return strings.HasSuffix(l.text(last), "=")
	default:
		return true
	}
}

// startsElement tells a JSX tag from the parameters of a generic function, which TSX writes <T,> or <T extends U>.
func startsElement(s string) bool {
	length := nameLength(s[len("<"):])
	after := strings.TrimLeft(s[len("<")+length:], " ")
	if length == 0 {
		return strings.HasPrefix(s, "<>")
	}
	return !strings.HasPrefix(after, ",") && !strings.HasPrefix(after, "extends ")
}

// regexpLength measures the regular expression that starts s. One that is not closed ends with its line.
func regexpLength(s string) int {
	inClass := false
	for i := 1; i < len(s); i++ {
		switch s[i] {
		case '\\':
			i++
		case '[':
			inClass = true
		case ']':
			inClass = false
		case '/':
			if !inClass {
				return i + 1
			}
		case '\n', '\r':
			return i
		}
	}
	return len(s)
}

// templateText reads a template from its backtick or, with from 0, after a hole. One without holes is a string.
func (l *lexer) templateText(from int) {
	rest := l.rest()
	for i := from; i < len(rest); i++ {
		switch {
		case rest[i] == '\\':
			i++
		case rest[i] == '`' && from > 0:
			l.emit(stringToken, i+1)
			return
		case rest[i] == '`':
			l.emit(otherToken, i+1)
			return
		case rest[i] == '$' && strings.HasPrefix(rest[i:], "${"):
			l.emit(otherToken, i+1)
			l.openHole(embedding{isTemplate: true})
			return
		}
	}
	l.emit(otherToken, len(rest))
}

// jsxText skips tags and text up to the next hole, or to the end of the outermost element.
func (l *lexer) jsxText(e embedding) {
	for e.depth > 0 && l.pos < len(l.source) {
		switch c := l.peek(0); {
		case c == '{':
			l.openHole(e)
			return
		case e.inTag:
			l.jsxTagPart(&e)
		case c == '>' || c == '}':
			return // JSX text cannot hold these, so it was a generic function's type: <T>(x: T) => T
		case c == '<' && l.peek(1) == '/':
			_, after, _ := strings.Cut(l.rest(), ">")
			l.pos = len(l.source) - len(after)
			e.depth--
		case c == '<':
			l.pos++
			e.depth, e.inTag = e.depth+1, true
		default:
			l.pos++
		}
	}
}

func (l *lexer) jsxTagPart(e *embedding) {
	switch c, next := l.peek(0), l.peek(1); {
	case c == '"' || c == '\'':
		_, after, _ := strings.Cut(l.rest()[1:], l.rest()[:1])
		l.pos = len(l.source) - len(after)
	case c == '/' && (next == '/' || next == '*'):
		l.javaScriptSymbol(c)
	case c == '/' && next == '>':
		l.pos += 2
		e.depth, e.inTag = e.depth-1, false
	case c == '<': // the arguments of a generic component
		_, after, _ := strings.Cut(l.rest(), ">")
		l.pos = len(l.source) - len(after)
	default:
		l.pos++
		e.inTag = c != '>'
	}
}

func (l *lexer) openHole(e embedding) {
	l.openGroup('{')
	l.emit('{', 1)
	e.hole = l.open
	l.embeddings = append(l.embeddings, e)
}

// resumeEmbedding goes on with a template or JSX, if the group that has just closed was a hole in it.
func (l *lexer) resumeEmbedding(closed int32) {
	for len(l.embeddings) > 0 {
		e := l.embeddings[len(l.embeddings)-1]
		if e.hole < closed {
			return
		}
		l.embeddings = l.embeddings[:len(l.embeddings)-1]
		switch {
		case e.hole > closed: // a hole that was never closed
		case e.isTemplate:
			l.templateText(0)
			return
		default:
			l.jsxText(e)
			return
		}
	}
}
