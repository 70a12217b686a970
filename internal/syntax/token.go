package syntax

import "tooldef/internal/text"

// tokenKind is what a token is. A bracket, and punctuation that stands alone, is its own character.
type tokenKind byte

// The kinds that are not one character. They lie below all punctuation.
const (
	endToken tokenKind = iota // stands before the first token and after the last
	nameToken
	stringToken
	numberToken
	spreadToken // ... or **
	arrowToken
	updateToken // an operator that assigns, such as += or ++
	otherToken  // any other operator, a regular expression, a piece of a template, or JSX
)

type token struct {
	start, end int32
	// group is the group that a bracket opens or closes, and for any other token the one around it.
	group      int32
	kind       tokenKind
	startsLine bool
	// continuesDeclaration marks the b of const a = …, b = ….
	continuesDeclaration bool
}

func (t *token) isOpener() bool { return t.kind == '{' || t.kind == '[' || t.kind == '(' }

func (t *token) isCloser() bool { return t.kind == '}' || t.kind == ']' || t.kind == ')' }

// group is the whole file, the text in a pair of brackets, or a Python function or class.
type group struct {
	// first and last are the tokens of the brackets. Where the closer is missing, last is the token that follows.
	first, last int32
	parent      int32
	// opener is the opening bracket, and 0 for the file and for Python's blocks.
	opener   byte
	isClosed bool
	// isBroken marks a group whose brackets or strings are half typed.
	isBroken bool
	// holdsTool marks a group that looks like a tool, or leads to one. isRead marks one that is in the tree.
	holdsTool, isRead bool
}

// code is a source file in tokens. Group 0 is the file.
type code struct {
	source   string
	syntax   Syntax
	tokens   []token
	groups   []group
	comments []text.Span
}

func (c *code) kind(i int) tokenKind { return c.tokens[i].kind }

func (c *code) text(i int) string { return c.source[c.tokens[i].start:c.tokens[i].end] }

// word returns a token's text, without the quotes if it is a plain string.
func (c *code) word(i int) string {
	written := c.text(i)
	if c.kind(i) == stringToken {
		return written[1 : len(written)-1]
	}
	return written
}

// isWord reports whether a token is the name or keyword.
func (c *code) isWord(i int, word string) bool { return c.kind(i) == nameToken && c.text(i) == word }

// groupOf returns the group that a bracket belongs to, or that holds any other token.
func (c *code) groupOf(i int) *group { return &c.groups[c.tokens[i].group] }

// span returns the text of the tokens from start up to, but without, end.
func (c *code) span(start, end int) text.Span {
	return text.Span{Start: int(c.tokens[start].start), End: int(c.tokens[end-1].end)}
}

// skip returns the token after one token or, if that is an opening bracket, after its group.
func (c *code) skip(i int) int {
	if !c.tokens[i].isOpener() {
		return i + 1
	}
	g := c.groupOf(i)
	if g.isClosed {
		return int(g.last) + 1
	}
	return int(g.last)
}

// skipBack is skip in the other direction.
func (c *code) skipBack(i int) int {
	if c.tokens[i].isCloser() {
		return int(c.groupOf(i).first) - 1
	}
	return i - 1
}

// isCall reports whether parentheses follow something that can be called.
func (c *code) isCall(g *group) bool {
	before := int(g.first) - 1
	followsName := c.kind(before) == nameToken && !c.isWord(before, "return") && !c.isWord(before, "in") && !c.isWord(before, "of")
	return followsName || c.tokens[before].isCloser()
}

// dottedNameEnd returns the token after a name such as types.Tool, or start if there is no name.
func (c *code) dottedNameEnd(start int) int {
	if c.kind(start) != nameToken {
		return start
	}
	end := start + 1
	for c.kind(end) == '.' && c.kind(end+1) == nameToken && end-start < maxPatternLength {
		end += 2
	}
	return end
}

// dottedNameStart returns the first token of the name, such as types.Tool, that ends with a token.
func (c *code) dottedNameStart(last int) int {
	start := last
	for c.kind(start-1) == '.' && c.kind(start-2) == nameToken && last-start < maxPatternLength {
		start -= 2
	}
	return start
}
