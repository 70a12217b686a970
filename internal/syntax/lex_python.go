package syntax

import "strings"

// isStringPrefix reports whether a name before a quote belongs to the string, as in r"…" and f"…".
func isStringPrefix(name string) bool {
	return len(name) <= 2 && strings.Trim(name, "rRbBfFtTuU") == ""
}

// followIndentation, at the start of a line, ends the functions and classes that it leaves and opens any that it starts.
// They are groups, so that each name has a scope.
func (l *lexer) followIndentation() {
	if l.groups[l.open].opener != 0 {
		return
	}
	indent := l.indentBefore(l.pos)
	for len(l.blockIndents) > 0 && indent <= l.blockIndents[len(l.blockIndents)-1] {
		l.blockIndents = l.blockIndents[:len(l.blockIndents)-1]
		l.abandonGroup()
	}
	rest := strings.TrimPrefix(l.rest(), "async ")
	if strings.HasPrefix(rest, "def ") || strings.HasPrefix(rest, "class ") {
		l.blockIndents = append(l.blockIndents, indent)
		l.openGroup(0)
	}
}

func (l *lexer) pythonSymbol(c byte) {
	switch {
	case c == '#':
		l.comment(lineLength(l.rest()))
	case c == '\\':
		// The line goes on. Like a comment, the backslash lies between tokens and must stay.
		l.comment(1)
		l.skipBlanks()
		l.startsLine = false
	case c == '*' && l.peek(1) == '*':
		l.emit(spreadToken, 2)
	default:
		l.operator(c)
	}
}
