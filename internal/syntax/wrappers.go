package syntax

// This file sees through what stands around a value and leaves it as it is.

// passedOn returns the first token of the value in Python's cast(T, value) or in Object.freeze(value).
// For any other group it returns 0.
func (c *code) passedOn(g *group) int {
	callee, first := int(g.first)-1, int(g.first)+1
	switch {
	case g.opener != '(', g.isBroken:
	case c.syntax == Python && c.isWord(callee, "cast"):
		if comma, _ := c.itemEnd(first, int(g.last)); comma < int(g.last) {
			return comma + 1
		}
	case c.isWord(callee, "freeze") && c.kind(callee-1) == '.' && c.isWord(callee-2, "Object"):
		return first
	}
	return 0
}

// wrappedStart returns where an expression starts if the parentheses, casts and freezes around it count too.
func (c *code) wrappedStart(start int) int {
	for range maxPatternLength {
		g := c.groupOf(start)
		if c.tokens[start].isOpener() {
			g = &c.groups[g.parent]
		}
		switch before := c.kind(start - 1); {
		case before != '(' && before != ',', g.opener != '(':
			return start
		case before == '(' && !c.isCall(g):
			start--
		case c.passedOn(g) == start:
			start = c.dottedNameStart(int(g.first) - 1)
		default:
			return start
		}
	}
	return start
}
