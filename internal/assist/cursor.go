package assist

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"tooldef/internal/jsontree"
	"tooldef/internal/text"
)

// cursor is the key or value that is being typed.
type cursor struct {
	source string
	// container is the object or array around it, and absent at the top of the file.
	container jsontree.Node
	// node is the member or element that is being typed. It is absent between two children.
	node jsontree.Node
	// previous is the child before it.
	previous jsontree.Node
	isKey    bool
	// span is what an accepted item replaces. It holds the offset and lies on one line.
	span text.Span
	// isClosed says that span ends with the closing quote of a string.
	isClosed bool
}

// cursorAt reports false where nothing can be typed, such as after a finished value or in a comment.
func cursorAt(tree *jsontree.Tree, offset int) (cursor, bool) {
	c := cursor{source: tree.Source, span: text.Span{Start: offset, End: offset}}
	node := tree.NodeAt(offset)
	if gapOwner := memberAwaitingValue(node, offset); gapOwner.Exists() {
		c.node, c.container = gapOwner, gapOwner.Parent()
		c.previous = childBefore(c.container, gapOwner.FullSpan().Start)
		return c, true
	}
	key, value := node.KeySpan(), node.Span()
	switch {
	case node.Parent().Exists() && isRightBefore(node, offset):
		node = node.Parent()
	case node.IsMember() && offset <= key.End:
		c.isKey = true
		return c.onToken(node, key)
	case node.Is(jsontree.Missing):
		return c, !node.Parent().Exists() && strings.TrimSpace(strings.TrimPrefix(tree.Source, text.BOM)) == ""
	case offset < value.Start || offset > value.End:
		return c, false
	case !node.IsContainer():
		return c.onToken(node, value)
	case offset == value.Start, isAfterClosingBracket(node, offset):
		return c, false
	}
	c.container, c.isKey, c.previous = node, node.Is(jsontree.Object), childBefore(node, offset)
	gap := tree.Source[max(node.Span().Start+1, c.previous.Span().End):offset]
	line := gap[strings.LastIndexAny(gap, "\r\n")+1:]
	return c, strings.Trim(line, ", \t") == ""
}

// isRightBefore reports whether an offset stands just before the quote or bracket that opens a node.
func isRightBefore(node jsontree.Node, offset int) bool {
	source := node.Tree().Source
	return offset == node.FullSpan().Start && offset < len(source) && strings.ContainsRune(`"{[`, rune(source[offset]))
}

// memberAwaitingValue returns the member whose colon, and then only blanks, precede the offset.
func memberAwaitingValue(around jsontree.Node, offset int) jsontree.Node {
	member := around
	if !around.Is(jsontree.Missing) {
		member = childBefore(around, offset)
	}
	if !member.Is(jsontree.Missing) || !member.IsMember() || offset <= member.KeySpan().End {
		return jsontree.Node{}
	}
	gap := member.Tree().Source[member.KeySpan().End:offset]
	if strings.Trim(gap, " \t") != ":" {
		return jsontree.Node{}
	}
	return member
}

func childBefore(container jsontree.Node, offset int) (last jsontree.Node) {
	for child := range container.Children() {
		if child.FullSpan().Start >= offset {
			break
		}
		last = child
	}
	return last
}

// isAfterClosingBracket reports whether a container ends at an offset, with a bracket of its own.
func isAfterClosingBracket(container jsontree.Node, offset int) bool {
	span := container.Span()
	last := container.Tree().Source[span.End-1]
	endsInBracket := last == '}' || last == ']'
	return offset == span.End && endsInBracket && childBefore(container, span.End).Span().End < span.End
}

// onToken finds how much of a token an item replaces. A string that lacks its closing quote has swallowed
// its neighbours, so only the word under the cursor is taken.
func (c cursor) onToken(node jsontree.Node, token text.Span) (cursor, bool) {
	offset := c.span.Start
	c.node, c.container = node, node.Parent()
	c.previous = childBefore(c.container, node.FullSpan().Start)
	typed := c.source[token.Start:offset]
	if typed == "" {
		return c, false
	}
	word, isQuoted := strings.CutPrefix(typed, `"`)
	isAfterBareWord := !isQuoted && strings.ContainsFunc(word, endsWord)
	if isAfterBareWord || strings.ContainsAny(word, "\"\r\n") {
		return c, false
	}
	c.span = text.Span{Start: token.Start, End: token.End}
	rest := c.source[offset:token.End]
	inside, hasQuote := strings.CutSuffix(rest, `"`)
	c.isClosed = isQuoted && hasQuote && !strings.ContainsAny(inside, "\r\n") && !c.opensAnother(token.End)
	if !c.isClosed {
		if length := strings.IndexFunc(rest, endsWord); length >= 0 {
			c.span.End = offset + length
		}
	}
	return c, true
}

// opensAnother reports whether the quote before an offset starts the next string, not ends this one.
func (c cursor) opensAnother(offset int) bool {
	next, size := utf8.DecodeRuneInString(c.source[offset:])
	return size > 0 && !endsWord(next)
}

func endsWord(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`",:{}[]`, r) }

func (c cursor) isQuoted() bool { return c.span.Len() > 0 && c.source[c.span.Start] == '"' }

// next returns the first byte after the span that is not blank, or 0.
func (c cursor) next() byte {
	if rest := strings.TrimLeft(c.source[c.span.End:], " \t\r\n"); rest != "" {
		return rest[0]
	}
	return 0
}

// hasValue reports whether the key that is being typed has its colon already.
func (c cursor) hasValue() bool { return c.isKey && c.next() == ':' }

// has reports whether another member of the container has the key.
func (c cursor) has(key string) bool {
	return c.container.If(jsontree.Object).AnyChild(func(member jsontree.Node) bool { return member != c.node && member.Key() == key })
}

// isTaken reports whether a member other than the one that is being typed has the key.
func (c cursor) isTaken(key string) bool { return c.isOther(c.container.Get(key)) }

// isListed is isTaken for the strings of an array.
func (c cursor) isListed(name string) bool { return c.isOther(c.container.Entry(name)) }

func (c cursor) isOther(child jsontree.Node) bool { return child.Exists() && child != c.node }

// lacksCommaBefore reports whether no comma separates the previous child from this one.
func (c cursor) lacksCommaBefore() bool {
	if !c.previous.Exists() || c.previous.Is(jsontree.Missing) || c.previous.Span().End > c.span.Start {
		return false
	}
	end := c.span.Start
	if c.node.Exists() {
		end = c.node.FullSpan().Start
	}
	return !strings.Contains(c.source[c.previous.Span().End:end], ",")
}

// lacksCommaAfter reports whether another child follows without a comma.
func (c cursor) lacksCommaAfter() bool {
	return c.container.Exists() && c.next() != 0 && !strings.ContainsRune(",:}]/", rune(c.next()))
}

// indent returns the indentation of the cursor's line.
func (c cursor) indent() string {
	line := c.source[strings.LastIndexAny(c.source[:c.span.Start], "\r\n")+1 : c.span.Start]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}
