package jsontree

import (
	"fmt"
	"strings"
)

// This file holds the parser's guesses at what a broken structure was meant to be.

func (p *parser) trailingComma(at int) {
	p.report(Error{
		Span: p.span(at, at+1), TrailingComma: true, Repair: replace(at, at+1, ""),
		Problem: "JSON allows no trailing comma", Remedy: "Remove the comma",
	})
}

func (p *parser) extraComma() {
	p.guessAt(p.pos, p.pos+1, "This comma follows no value", "Remove the comma", replace(p.pos, p.pos+1, ""))
}

// missingComma stays quiet beside a half-typed child, whose own error says more.
func (p *parser) missingComma(f *frame, next int32) {
	if p.isGuessed(f.last) || p.isGuessed(next) {
		return
	}
	start := f.lastEnd - 1
	if last := (Node{p.tree, f.last}); !last.IsContainer() {
		start = last.Span().Start
	}
	p.guessAt(start, f.lastEnd, "A comma is missing after this", "Add the comma", replace(f.lastEnd, f.lastEnd, ","))
}

// unclosed ends a container that has no closer. Its span reaches the next token, so a cursor there is inside.
func (p *parser) unclosed(f *frame) (end int) {
	if p.pos == len(p.src) && p.isGuessed(p.current) {
		p.guesses++
	} else {
		p.guessAt(f.open, f.open+1, fmt.Sprintf("This %c is never closed", p.src[f.open]), fmt.Sprintf("Add the %c", f.closer), nil)
	}
	return p.pos
}

// wrongCloser reports whether the closer belongs to an outer container. If it does not, it is skipped.
func (p *parser) wrongCloser(f *frame) bool {
	c := p.peek()
	hasOpener := (c == '}' && p.openObjects > 0) || (c == ']' && p.openArrays > 0)
	if c != f.closer && hasOpener && !p.closesTooEarly(f) {
		return true
	}
	p.guessAt(p.pos, p.pos+1, fmt.Sprintf("This %c closes nothing", c), "Remove it, or add its opening bracket", nil)
	p.pos++
	return false
}

// isOutdented reports whether the next token starts a line that is too shallow to be in the container.
func (p *parser) isOutdented(f *frame) bool {
	indent, startsLine := p.indentBefore(p.pos)
	if c := p.peek(); c == '}' || c == ']' {
		return startsLine && indent < f.indent
	}
	return startsLine && indent <= f.indent
}

// closesTooEarly reports whether the layout is trusted, and says that the container goes on after the next closer.
func (p *parser) closesTooEarly(f *frame) bool {
	if !p.byIndentation {
		return false
	}
	if indent, startsLine := p.indentBefore(p.pos); startsLine {
		return indent > f.indent
	}
	rest := strings.TrimLeft(p.src[p.pos+1:], ", \t\r\n")
	indent, startsLine := p.indentBefore(len(p.src) - len(rest))
	return startsLine && rest != "" && indent > f.indent
}

// lacksValue reads from a key up to its value. It ends a member whose value is not typed yet.
func (p *parser) lacksValue(f *frame) bool {
	keyStart, keyEnd, valueAt := int(p.tree.records[p.current].keyStart), p.pos, p.pos
	p.skipSpace()
	hasColon := p.peek() == ':'
	if hasColon {
		p.pos++
		valueAt = p.pos
		p.skipSpace()
	}
	gap := p.src[valueAt:p.pos]
	onLaterLine := strings.ContainsAny(gap, "\r\n")
	c := p.peek()
	atEndOfMember := p.pos == len(p.src) || c == ',' || c == '}' || c == ']' || p.atKey()
	leavesContainer := p.byIndentation && p.isOutdented(f)
	startsAnother := onLaterLine && (!hasColon || leavesContainer)
	isMissing := atEndOfMember || startsAnother
	switch {
	case isMissing && hasColon:
		p.guessAt(keyStart, keyEnd, "This key has no value", "Add one after the colon", nil)
		valueAt += len(gap) - len(strings.TrimLeft(gap, " \t"))
	case isMissing:
		p.guessAt(keyStart, keyEnd, "This key has no colon and no value", "Add them", nil)
	case c == '=':
		p.guessAt(p.pos, p.pos+1, "JSON puts a colon after a key, not =", "Use a colon", replace(p.pos, p.pos+1, ":"))
		p.pos++
		p.skipSpace()
	case !hasColon:
		p.guessAt(keyStart, keyEnd, "A colon is missing after this key", "Add the colon", replace(keyEnd, keyEnd, ":"))
	}
	if isMissing {
		p.finish(Missing, valueAt, valueAt)
	}
	return isMissing
}

// atKey reports whether a string and a colon come next.
func (p *parser) atKey() bool {
	if p.peek() != '"' {
		return false
	}
	end := closingQuote(p.src, p.pos+1)
	return end >= 0 && strings.HasPrefix(strings.TrimLeft(p.src[end+1:], " \t"), ":")
}

// oddKey reads what stands where a key should. It returns false if it has read the whole child.
func (p *parser) oddKey() bool {
	start := p.pos
	p.tree.records[p.current].flags |= encodedKey
	switch c := p.peek(); {
	case c == '{' || c == '[':
		p.guessAt(start, start+1, "This value has no key", "Add a key, or close the object before it", nil)
		p.value()
		return false
	case p.wronglyQuoted():
		return true
	}
	word := p.word()
	if strings.HasPrefix(strings.TrimLeft(p.src[p.pos:], " \t"), ":") && word != ":" {
		p.errorAt(start, p.pos, "JSON keys need double quotes", "Put the key in double quotes", replace(start, p.pos, requote(word)))
	} else {
		p.guessAt(start, p.pos, "A key in double quotes belongs here", "Quote it, or escape the quote before it", nil)
	}
	return true
}

// keyInArray reads a member that stands in an array as one invalid element.
func (p *parser) keyInArray(start int) {
	p.guessAt(start, p.pos, "An array cannot hold a key", "Close the array before it, or open an object", nil)
	p.pos++
	end, id, earlier := p.pos, p.current, len(p.tree.Errors)
	p.skipSpace()
	if p.pos < len(p.src) && strings.IndexByte(",]}", p.peek()) < 0 {
		p.value()
		end = p.pos
	}
	p.tree.records = p.tree.records[:id+1]
	for i := earlier; i < len(p.tree.Errors); i++ {
		p.tree.Errors[i].Node.id = id
	}
	p.finish(Invalid, start, end)
}

func (p *parser) textAfterRoot() {
	root, start := p.tree.records[p.current], p.pos
	_, startsLine := p.indentBefore(start)
	isOneLine := p.lineEnd(int(root.start)) >= int(root.end)
	c, after := p.peek(), strings.TrimSpace(p.src[start+1:])
	switch {
	case c == ',' && after == "":
		p.trailingComma(start)
	case root.flags&guessed != 0:
		p.guesses++
	case c == '{' && startsLine && isOneLine:
		p.guessAt(start, start+1, "A second value starts here: the file is JSON Lines, not one JSON document",
			"Put the lines in one array, with commas between them", nil)
	case c == '{', c == '[', c == ',' && strings.HasPrefix(after, "{"):
		p.guessAt(start, start+1, "A second value follows, but a JSON file holds one", "Put the values in one array", nil)
	default:
		p.word()
		p.guessAt(start, p.pos, "Text follows the end of the JSON value", "Remove it, or check the brackets before it", nil)
	}
}

func (p *parser) lineStart(offset int) int {
	return strings.LastIndexAny(p.src[:min(offset, len(p.src))], "\r\n") + 1
}

func (p *parser) lineEnd(offset int) int { return lineEnd(p.src, offset) }

func lineEnd(src string, offset int) int {
	offset = min(offset, len(src))
	if length := strings.IndexAny(src[offset:], "\r\n"); length >= 0 {
		return offset + length
	}
	return len(src)
}

// indentBefore measures the blanks before an offset, and reports whether they start a line.
func (p *parser) indentBefore(offset int) (indent int, startsLine bool) {
	before := strings.TrimRight(p.src[:offset], " \t")
	return offset - len(before), strings.HasSuffix(before, "\n")
}

// indentOfLine measures the indentation of the line that holds an offset. Offsets come in order,
// so it looks back no further than the last one, and a long line is scanned once.
func (p *parser) indentOfLine(offset int) int {
	if at := strings.LastIndexByte(p.src[p.measured:offset], '\n'); at >= 0 {
		line := p.src[p.measured+at+1:]
		p.lineIndent = len(line) - len(strings.TrimLeft(line, " \t"))
	}
	p.measured = offset
	return p.lineIndent
}
