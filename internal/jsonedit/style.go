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
	for node := range tree.Root().Subtree() {
		if node.IsMember() && !sawMember {
			sawMember = true
			if node.Span().Start == node.KeySpan().End+1 {
				style.Colon = ":"
			}
		}
		if style.Newline == "" && hasLines(node) {
			style = style.withLinesOf(node)
		}
		if sawMember && style.Newline != "" || node.ID() == looked {
			break
		}
	}
	return style
}

func (s Style) withLinesOf(container jsontree.Node) Style {
	s.Newline = lineEnding(leadingGap(container))
	s.Indent = strings.TrimPrefix(indentOf(container.First()), indentOf(container))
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
	return container.Tree().Source[container.Span().Start+1 : first.FullSpan().Start]
}

// hasLines reports whether a container starts its children on a line of their own.
func hasLines(container jsontree.Node) bool {
	return strings.ContainsAny(leadingGap(container), "\r\n")
}

// indentOf returns the indentation of the line on which a node starts.
func indentOf(node jsontree.Node) string {
	before := node.Tree().Source[:node.FullSpan().Start]
	line := before[strings.LastIndexAny(before, "\r\n")+1:]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// slot is the layout of the place where a value is written.
type slot struct {
	Style
	lines  bool // whether the value may take several lines
	indent string
	pad    string // inside the braces of a one-line object
}

// slotOf returns the layout of the place where a node stands.
func (s Style) slotOf(node jsontree.Node) slot {
	at := slot{Style: s}
	for _, container := range []jsontree.Node{node, node.Parent()} {
		if !at.lines && hasLines(container) {
			at.lines, at.indent = true, indentOf(node)
			if s.Newline == "" {
				at.Style = s.withLinesOf(container)
			}
		}
	}
	if leadingGap(node) == " " || leadingGap(node.Parent()) == " " {
		at.pad = " "
	}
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

func (s slot) write(out *strings.Builder, value Value, withKey bool) {
	if withKey {
		out.WriteString(value.key)
		out.WriteString(s.Colon)
	}
	if !value.isContainer() || value.copied.Exists() && s.Newline != "" && !strings.ContainsAny(value.raw, "\r\n") {
		out.WriteString(value.raw)
		return
	}
	brackets, isObject, children := "[]", value.kind == jsontree.Object, value.contents()
	if isObject {
		brackets = "{}"
	}
	s.lines = s.lines && (value.wantsLines() || value.copiesLines())
	inner, opening, closing := s.deeper(), "", ""
	switch {
	case len(children) == 0:
	case s.lines:
		opening, closing = s.Newline+inner.indent, s.Newline+s.indent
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
