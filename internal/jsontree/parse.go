package jsontree

import (
	"fmt"
	"strings"

	"tooldef/internal/text"
)

type parser struct {
	src     string
	pos     int
	tree    *Tree
	current int32 // the record being read
	open    int32 // the innermost container
	depth   int

	allowsComments bool
	// byIndentation trusts the layout over the brackets when the two disagree.
	byIndentation bool
	guesses       int
	guessedLine   text.Span
	openArrays    int
	openObjects   int
	refusal       *Error
	measured      int // the offset at which lineIndent holds
	lineIndent    int
}

// Parse reads any text into a tree.
func Parse(src string) *Tree { return parseTwice(src, false) }

// parseTwice reads by the brackets and, if that takes a guess, by the indentation too. Fewer guesses win.
func parseTwice(src string, allowsComments bool) *Tree {
	if refused := Refuse(src); refused != nil {
		return refused
	}
	byBrackets := parse(src, allowsComments, false)
	if byBrackets.refusal != nil {
		return refusedTree(src, *byBrackets.refusal)
	}
	if byBrackets.guesses > 0 && strings.Contains(strings.TrimSpace(src), "\n") {
		if byLayout := parse(src, allowsComments, true); byLayout.refusal == nil && byLayout.guesses <= byBrackets.guesses {
			return byLayout.tree
		}
	}
	return byBrackets.tree
}

// Refuse returns a tree that holds only an error if the text is too large or not UTF-8, and otherwise nil.
func Refuse(src string) *Tree {
	if err, refused := refusal(src); refused {
		return refusedTree(src, err)
	}
	return nil
}

func refusedTree(src string, err Error) *Tree {
	tree := &Tree{Source: src, records: []record{{kind: Missing, after: 1, flags: hasError | guessed}}}
	err.Node = tree.Root()
	tree.Errors = []Error{err}
	return tree
}

// refuse stops at a limit. Moving to the end makes every open container return.
func (p *parser) refuse(problem, remedy string) {
	if p.refusal == nil {
		p.refusal = &Error{Span: p.span(p.pos, p.pos+1), Problem: problem + ", so it was not checked", Remedy: remedy}
	}
	p.pos = len(p.src)
}

func (p *parser) refuseForValues() {
	p.refuse(fmt.Sprintf("The file holds over %d million values", MaxValues/1_000_000), "Split it")
}

func newParser(src string) *parser {
	values := 1 + strings.Count(src, ",") + strings.Count(src, "{") + strings.Count(src, "[")
	tree := &Tree{Source: src, records: make([]record, 1, min(values, len(src)/8+8, MaxValues))}
	return &parser{src: src, tree: tree, pos: len(src) - len(strings.TrimPrefix(src, text.BOM))}
}

func parse(src string, allowsComments, byIndentation bool) *parser {
	p := newParser(src)
	p.allowsComments, p.byIndentation = allowsComments, byIndentation
	p.skipSpace()
	root := &p.tree.records[0]
	root.keyStart, root.keyEnd = int32(p.pos), int32(p.pos)
	if p.pos == len(src) {
		p.guessAt(0, 0, "The file is empty, which is not JSON", "Write [] for an empty list", nil)
		p.finish(Missing, p.pos, p.pos)
		return p
	}
	p.topValue()
	sortErrors(p.tree.Errors)
	return p
}

func (p *parser) topValue() {
	p.value()
	p.skipSpace()
	if p.pos < len(p.src) {
		p.textAfterRoot()
	}
}

// peek returns the next byte, or 0 at the end.
func (p *parser) peek() byte { return p.byteAt(p.pos) }

func (p *parser) byteAt(offset int) byte {
	if offset < len(p.src) {
		return p.src[offset]
	}
	return 0
}

// finish completes the current record.
func (p *parser) finish(kind Kind, start, end int) {
	r := &p.tree.records[p.current]
	r.kind, r.start, r.end, r.after = kind, int32(start), int32(end), int32(len(p.tree.records))
}

func (p *parser) value() {
	switch start := p.pos; p.peek() {
	case '"':
		p.stringToken(encodedValue)
		p.finish(String, start, p.pos)
	case '{':
		p.openObjects++
		p.container(Object, '}')
		p.openObjects--
	case '[':
		p.openArrays++
		p.container(Array, ']')
		p.openArrays--
	default:
		kind := p.bareValue()
		p.finish(kind, start, p.pos)
	}
}

// frame is the state of one open object or array.
type frame struct {
	kind    Kind
	closer  byte
	open    int
	count   int32
	lastEnd int   // where the last child ends
	last    int32 // its record
	comma   int   // the comma after it, or -1
	keys    keyFilter
	indent  int // of the opening line; only set by indentation
}

func (p *parser) container(kind Kind, closer byte) {
	f := frame{kind: kind, closer: closer, open: p.pos, lastEnd: p.pos + 1, comma: -1}
	if p.depth == MaxDepth {
		p.refuse(fmt.Sprintf("The file nests over %d levels deep", MaxDepth), "Flatten it")
		p.finish(kind, f.open, p.pos)
		return
	}
	if p.byIndentation {
		f.indent = p.indentOfLine(f.open)
	}
	p.pos++
	outer := p.open
	p.open, p.depth = p.current, p.depth+1
	end := p.children(&f)
	p.open, p.depth = outer, p.depth-1
	p.finish(kind, f.open, end)
}

// children reads up to the closer, and returns where the container ends.
func (p *parser) children(f *frame) (end int) {
	for {
		p.pos = spaceEnd(p.src, p.pos)
		if p.peek() != '"' {
			p.skipSpace()
		}
		switch c := p.peek(); {
		case p.pos == len(p.src), p.byIndentation && p.isOutdented(f):
			return p.unclosed(f)
		case c == f.closer && !p.closesTooEarly(f):
			if f.comma >= 0 && !p.allowsComments && !p.isGuessed(p.current) {
				p.trailingComma(f.comma)
			}
			p.pos++
			return p.pos
		case c == '}' || c == ']':
			if p.wrongCloser(f) {
				return p.unclosed(f)
			}
		case c == ',':
			if f.count == 0 || f.comma >= 0 {
				p.extraComma()
			} else {
				f.comma = p.pos
			}
			p.pos++
		case len(p.tree.records) == MaxValues:
			p.refuseForValues()
		default:
			p.child(f)
		}
	}
}

func (p *parser) child(f *frame) {
	parent, id, start := p.current, int32(len(p.tree.records)), int32(p.pos)
	p.tree.records = append(p.tree.records, record{})
	child := &p.tree.records[id]
	child.keyStart, child.keyEnd, child.parent, child.index = start, start, parent, f.count
	p.current = id
	if f.kind == Object {
		p.member(f)
	} else {
		p.element()
	}
	p.current = parent
	child = &p.tree.records[id] // the records may have moved
	if faults := child.flags & (hasError | guessed); faults != 0 {
		p.tree.records[parent].flags |= faults
	}
	if f.count > 0 && f.comma < 0 {
		p.missingComma(f, id)
	}
	f.count, f.last, f.lastEnd, f.comma = f.count+1, id, int(child.end), -1
	if p.peek() == ',' {
		f.comma = p.pos
		p.pos++
	}
}

func (p *parser) element() {
	start := p.pos
	p.value()
	if p.peek() == ':' && p.tree.records[p.current].kind == String {
		p.keyInArray(start)
	}
}

func (p *parser) member(f *frame) {
	if p.peek() == '"' {
		p.stringToken(encodedKey)
	} else if !p.oddKey() {
		return
	}
	r := &p.tree.records[p.current]
	r.keyEnd = int32(p.pos)
	r.flags |= member
	p.noteKey(f, r)

	// A value follows its colon at once unless the member is half typed, so only then look closer.
	value := p.pos + len(":")
	if p.byteAt(value) == ' ' {
		value++
	}
	if p.peek() == ':' && startsValue[p.byteAt(value)] {
		p.pos = value
	} else if p.lacksValue(f) {
		return
	}
	p.value()
}

var startsValue = [256]bool{
	'"': true, '{': true, '[': true, 't': true, 'f': true, 'n': true, '-': true,
	'0': true, '1': true, '2': true, '3': true, '4': true, '5': true, '6': true, '7': true, '8': true, '9': true,
}

func (p *parser) noteKey(f *frame, member *record) {
	if member.flags&encodedKey != 0 || f.keys.add(p.src[member.keyStart+1:member.keyEnd-1]) {
		p.tree.records[member.parent].flags |= mayRepeatKey
	}
}
