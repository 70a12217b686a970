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

// OneLine is the layout for a message or a description.
var OneLine = Style{Colon: ": "}

// StyleOf reads the layout of a file from its first members.
func StyleOf(tree *jsontree.Tree) Style {
	const maxNodes = 64 // a minified file is not searched to its end for a line break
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
		knowsAll := sawMember && style.Newline != ""
		if knowsAll || node.ID() == maxNodes {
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

// layout is how a value is written at one place in a file.
type layout struct {
	Style
	lines  bool // whether the value may take several lines
	indent string
	pad    string // inside the braces of a one-line object
	// spelling is nil in JSON. In source code, trailingComma follows the last child that has its own line.
	spelling      jsontree.Spelling
	trailingComma string
}

// layoutOf returns the layout of the place where a node stands.
func (s Style) layoutOf(node jsontree.Node) layout {
	at := layout{Style: s, spelling: node.Spelling()}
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

// layoutInside returns the layout of a container's children.
func (s Style) layoutInside(container jsontree.Node) layout {
	if !container.First().Exists() {
		return s.layoutOf(container).deeper()
	}
	at := s.layoutOf(container.First())
	at.lines, at.spelling = hasLines(container), container.Spelling()
	return at
}

func (s layout) deeper() layout {
	s.indent += s.Indent
	return s
}

// separator returns what stands between two children that are written in the layout.
func (s layout) separator() string {
	if s.lines {
		return "," + s.Newline + s.indent
	}
	return s.comma()
}
