package text

import (
	"sort"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Encoding is the unit in which columns are counted.
type Encoding uint8

// The encodings of the Language Server Protocol. UTF32 counts characters, as the command line does.
const (
	UTF16 Encoding = iota
	UTF8
	UTF32
)

// Position is a line and a column, both from zero. LF, CRLF and a lone CR each end a line.
type Position struct{ Line, Column int }

func (p Position) after(other Position) bool {
	if p.Line != other.Line {
		return p.Line > other.Line
	}
	return p.Column > other.Column
}

// Index converts between offsets and positions in one text. It is safe for concurrent use.
type Index struct {
	src      string
	encoding Encoding
	hasCR    bool
	// marks stand at a fixed stride, not at line starts, so that a minified file costs no more than any other.
	marks []mark
}

// mark is an offset whose position is known.
type mark struct {
	offset int
	Position
}

const markStride = 1024

// NewIndex indexes an editor's buffer, where every character has a column.
func NewIndex(src string, encoding Encoding) *Index { return newIndex(src, 0, encoding) }

// NewFileIndex indexes a file from disk. Editors hide its byte order mark, so the mark has no column.
func NewFileIndex(src string, encoding Encoding) *Index {
	return newIndex(src, len(src)-len(strings.TrimPrefix(src, BOM)), encoding)
}

func newIndex(src string, start int, encoding Encoding) *Index {
	x := &Index{src: src, encoding: encoding, hasCR: strings.IndexByte(src, '\r') >= 0}
	x.marks = append(make([]mark, 0, len(src)/markStride+1), mark{offset: start})
	for offset := markStride; offset < len(src); offset += markStride {
		at := x.boundaryBefore(offset)
		x.marks = append(x.marks, mark{at, x.advance(x.marks[len(x.marks)-1], at)})
	}
	return x
}

// boundaryBefore moves an offset out of a character or a CRLF, to its start.
func (x *Index) boundaryBefore(offset int) int {
	for at := offset; at > offset-utf8.UTFMax; at-- {
		if isBoundary(x.src, at) {
			return at
		}
	}
	return offset
}

// Position returns where an offset is. An offset outside the text is clamped.
func (x *Index) Position(offset int) Position {
	offset = x.boundaryBefore(min(max(offset, x.marks[0].offset), len(x.src)))
	from := x.marks[min(offset/markStride, len(x.marks)-1)]
	return x.advance(from, max(offset, from.offset))
}

// advance returns the position of an offset, counting from a mark before it.
func (x *Index) advance(from mark, to int) Position {
	passed, at := x.src[from.offset:to], from.Position
	breaks := strings.Count(passed, "\n")
	if x.hasCR {
		breaks += strings.Count(passed, "\r") - strings.Count(passed, "\r\n")
	}
	if breaks > 0 {
		lineStart := strings.LastIndexByte(passed, '\n') + 1
		if x.hasCR {
			lineStart = strings.LastIndexAny(passed, "\r\n") + 1
		}
		at, passed = Position{Line: at.Line + breaks}, passed[lineStart:]
	}
	at.Column += x.width(passed)
	return at
}

// width returns how many columns a text takes.
func (x *Index) width(s string) (columns int) {
	switch x.encoding {
	case UTF8:
		return len(s)
	case UTF32:
		return utf8.RuneCountInString(s)
	}
	for _, r := range s {
		columns += utf16.RuneLen(r)
	}
	return columns
}

// Offset returns the offset of a position. A column past its line's end is the line's end,
// a line past the text's end is the text's end, and a column inside a character is the character's start.
func (x *Index) Offset(want Position) int {
	next := sort.Search(len(x.marks), func(i int) bool { return x.marks[i].after(want) })
	at := x.marks[max(next-1, 0)]
	for at.Line < want.Line && !x.hasCR {
		length := strings.IndexByte(x.src[at.offset:], '\n')
		if length < 0 {
			return len(x.src)
		}
		at = mark{at.offset + length + 1, Position{Line: at.Line + 1}}
	}
	for at.offset < len(x.src) {
		_, size := utf8.DecodeRuneInString(x.src[at.offset:])
		if strings.HasPrefix(x.src[at.offset:], "\r\n") {
			size++
		}
		stepped := mark{at.offset + size, x.advance(at, at.offset+size)}
		if stepped.after(want) {
			break
		}
		at = stepped
	}
	return at.offset
}
