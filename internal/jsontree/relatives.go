package jsontree

import (
	"strings"

	"tooldef/internal/text"
)

// ParseWithComments reads JSONC: JSON in which comments and trailing commas are no errors.
func ParseWithComments(src string) *Tree { return parseTwice(src, true) }

// ParseLines reads JSON Lines. Each line that is not blank gives one of the tree's Values.
func ParseLines(src string) *Tree {
	if refused := Refuse(src); refused != nil {
		return refused
	}
	p := newParser(src)
	if start := spaceEnd(src, p.pos); isLoneOpener(src[start:lineEnd(src, start)]) {
		return refusedTree(src, Error{
			Span:    p.span(start, start+1),
			Problem: "This is indented JSON, but JSON Lines has one value on each line",
			Remedy:  "Name the file .json, or put each value on one line",
		})
	}
	p.tree.isSequence = true
	var count int32
	for ; p.pos < len(src) && p.refusal == nil; p.pos = len(p.src) + len("\n") {
		p.src = src[:lineEnd(src, p.pos)] // so that an unclosed bracket ends with its line
		p.skipSpace()
		if p.pos < len(p.src) {
			p.line(count)
			count++
		}
	}
	if p.refusal != nil {
		return refusedTree(src, *p.refusal)
	}
	p.current = 0
	p.finish(Array, len(src)-len(strings.TrimPrefix(src, text.BOM)), len(src))
	sortErrors(p.tree.Errors)
	return p.tree
}

func isLoneOpener(line string) bool {
	line = strings.TrimSpace(line)
	return line == "{" || line == "["
}

func (p *parser) line(index int32) {
	if len(p.tree.records) >= MaxValues {
		p.refuseForValues()
		return
	}
	p.current = int32(len(p.tree.records))
	p.tree.records = append(p.tree.records, record{keyStart: int32(p.pos), keyEnd: int32(p.pos), index: index})
	p.topValue()
	p.tree.records[0].flags |= p.tree.records[p.current].flags & (hasError | guessed)
}
