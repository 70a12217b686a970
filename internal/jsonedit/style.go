package jsonedit

import (
	"strings"

	"tooldef/internal/jsontree"
)

// Style is how a file lays out its JSON.
type Style struct {
	Newline string // "" in a file that is all on one line
	Indent  string // one level
	Colon   string // ": " or ":"
}

// Pretty is the layout for text that follows no file.
var Pretty = Style{Newline: "\n", Indent: "  ", Colon: ": "}

// StyleOf reads the layout of a file from its first members.
func StyleOf(tree *jsontree.Tree) Style {
	const looked = 64 // a minified file is not searched to its end for a line break
	style := Style{Indent: Pretty.Indent, Colon: Pretty.Colon}
	sawMember := false
	first := tree.Root()
	if tree.IsSequence() {
		first = first.First()
	}
	for node := range first.Subtree() {
		if node.IsMember() && !sawMember && !isCall(node.Parent()) {
			sawMember = true
			if node.Span().Start == node.KeySpan().End+1 {
				style.Colon = ":"
			}
		}
		if style.Newline == "" && hasLines(node) {
			style = style.withLinesOf(node)
		}
		if knowsAll := sawMember && style.Newline != ""; knowsAll || node.ID() == looked {
			break
		}
	}
	return style
}

func (s Style) withLinesOf(container jsontree.Node) Style {
	s.Newline = lineEnding(leadingGap(container))
	s.Indent = strings.TrimPrefix(indentOf(container.First()), indentOfBrackets(container))
	return s
}

func lineEnding(gap string) string {
	switch {
	case strings.Contains(gap, "\r\n"):
		return "\r\n"
	case strings.Contains(gap, "\n"):
		return "\n"
	}
	return "\r"
}

func (s Style) comma() string { return "," + s.Colon[1:] }

// leadingGap returns the text between a container's opening bracket and its first child.
func leadingGap(container jsontree.Node) string {
	first := container.First()
	if !first.Exists() {
		return ""
	}
	return container.Tree().Source[container.Inside().Start:first.FullSpan().Start]
}

// hasLines reports whether a container starts its children on a line of their own.
func hasLines(container jsontree.Node) bool {
	return strings.ContainsAny(leadingGap(container), "\r\n")
}

// indentOf returns the indentation of the line on which a node starts.
func indentOf(node jsontree.Node) string { return indentAt(node.Tree(), node.FullSpan().Start) }

// indentOfBrackets is indentOf, but for a constant it looks at the definition.
func indentOfBrackets(container jsontree.Node) string {
	if !container.Span().Covers(container.Inside()) {
		return indentAt(container.Tree(), container.Inside().Start)
	}
	return indentOf(container)
}

func indentAt(tree *jsontree.Tree, offset int) string {
	before := tree.Source[:offset]
	line := before[strings.LastIndexAny(before, "\r\n")+1:]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// slot is the layout of the place where a value is written.
type slot struct {
	Style
	lines  bool // whether the value may take several lines
	indent string
	pad    string // inside the braces of a one-line object
	// spelling is nil in JSON. In source code, trailingComma follows the last child that has its own line.
	spelling      jsontree.Spelling
	trailingComma string
}

// slotOf returns the layout of the place where a node stands.
func (s Style) slotOf(node jsontree.Node) slot {
	at := slot{Style: s, spelling: node.Spelling()}
	for _, container := range []jsontree.Node{node, node.Parent()} {
		if !at.lines && hasLines(container) {
			at.lines, at.indent = true, indentOf(node)
			if s.Newline == "" || at.spelling != nil {
				at.Style = s.withLinesOf(container)
			}
			if at.spelling != nil && commaAfter(lastChild(container)) >= 0 {
				at.trailingComma = ","
			}
		}
	}
	if leadingGap(node) == " " || leadingGap(node.Parent()) == " " {
		at.pad = " "
	}
	return at
}

// slotInside returns the layout of a container's children.
func (s Style) slotInside(container jsontree.Node) slot {
	if !container.First().Exists() {
		return s.slotOf(container).deeper()
	}
	at := s.slotOf(container.First())
	at.lines, at.spelling = hasLines(container), container.Spelling()
	return at
}

func (s slot) deeper() slot {
	s.indent += s.Indent
	return s
}

// separator returns what stands between two children that are written in the slot.
func (s slot) separator() string {
	if s.lines {
		return "," + s.Newline + s.indent
	}
	return s.comma()
}

// Format writes a value on its own, in a style.
func Format(value Value, style Style) string {
	return slot{Style: style, lines: style.Newline != ""}.format(value, false)
}

func (s slot) format(value Value, withKey bool) string {
	var out strings.Builder
	s.write(&out, value, withKey)
	return out.String()
}

// child writes a value as a child of a container.
func (s slot) child(container jsontree.Node, value Value) string {
	if isCall(container) {
		return value.Key() + "=" + s.format(value, false)
	}
	return s.format(value, container.Is(jsontree.Object))
}

// spellKey writes a key as a member of the object needs it.
func spellKey(object jsontree.Node, key string) string {
	switch {
	case isCall(object):
		return key
	case object.Tree().IsCode():
		return object.Spelling().Key(key)
	}
	return jsontree.Quote(key)
}

func (s slot) key(member Value) string {
	if s.spelling == nil {
		return member.key
	}
	return s.spelling.Key(member.Key())
}

func (s slot) write(out *strings.Builder, value Value, withKey bool) {
	if withKey {
		out.WriteString(s.key(value))
		out.WriteString(s.Colon)
	}
	switch {
	case !value.isContainer() && s.spelling == nil:
		out.WriteString(value.raw)
	case !value.isContainer():
		out.WriteString(value.scalar(s.spelling, value.Key()))
	case value.isWrittenFor(s.spelling) && s.Newline != "" && !strings.ContainsAny(value.copied.Written(), "\r\n"):
		out.WriteString(value.copied.Written())
	default:
		s.writeContainer(out, value)
	}
}

func (s slot) writeContainer(out *strings.Builder, value Value) {
	brackets, isObject, children := "[]", value.kind == jsontree.Object, value.contents()
	if isObject {
		brackets = "{}"
	}
	s.lines = s.lines && (value.wantsLines() || value.copiesLines())
	inner, opening, closing := s.deeper(), "", ""
	switch {
	case len(children) == 0:
	case s.lines:
		opening, closing = s.Newline+inner.indent, s.trailingComma+s.Newline+s.indent
	case isObject:
		opening, closing = s.pad, s.pad
	}
	out.WriteString(brackets[:1] + opening)
	for i, child := range children {
		if i > 0 {
			out.WriteString(inner.separator())
		}
		inner.write(out, child, isObject)
	}
	out.WriteString(closing + brackets[1:])
}

// Compact writes a node on one line, for a message or a description.
func Compact(node jsontree.Node) string { return Format(Copy(node), Style{Colon: Pretty.Colon}) }

// FormatMember writes a value on its own with its key, in a style.
func FormatMember(member Value, style Style) string {
	return member.key + style.Colon + Format(member, style)
}
