package jsonedit

import (
	"strings"

	"tooldef/internal/jsontree"
)

// Format writes a value on its own, in a style.
func Format(value Value, style Style) string {
	return layout{Style: style, lines: style.Newline != ""}.format(value, false)
}

func (s layout) format(value Value, withKey bool) string {
	var out strings.Builder
	s.write(&out, value, withKey)
	return out.String()
}

// child writes a value as a child of a container.
func (s layout) child(container jsontree.Node, value Value) string {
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

func (s layout) key(member Value) string {
	if s.spelling == nil {
		return member.key
	}
	return s.spelling.Key(member.Key())
}

func (s layout) write(out *strings.Builder, value Value, withKey bool) {
	if withKey {
		out.WriteString(s.key(value))
		out.WriteString(s.Colon)
	}
	switch {
	case !value.isContainer() && s.spelling == nil:
		out.WriteString(value.raw)
	case !value.isContainer():
		out.WriteString(value.scalar(s.spelling, value.Key()))
	case value.isOneLineCopyFor(s.spelling) && s.Newline != "":
		out.WriteString(value.copied.Written())
	default:
		s.writeContainer(out, value)
	}
}

func (s layout) writeContainer(out *strings.Builder, value Value) {
	brackets, isObject, children := "[]", value.kind == jsontree.Object, value.contents()
	if isObject {
		brackets = "{}"
	}
	needsLines := value.wantsLines() || value.copiesLines()
	s.lines = s.lines && needsLines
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
func Compact(node jsontree.Node) string { return Format(Copy(node), OneLine) }

// FormatMember writes a value on its own with its key, in a style.
func FormatMember(member Value, style Style) string {
	return member.key + style.Colon + Format(member, style)
}
