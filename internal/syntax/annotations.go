package syntax

// isInAnnotation reports whether braces are, or lie in, a TypeScript type that is written where it is used.
func (c *code) isInAnnotation(g *group) bool {
	for range maxPatternLength {
		if c.standsAsType(g) {
			return true
		}
		before := c.kind(int(g.first) - 1)
		g = &c.groups[g.parent]
		isItem := before == ':' || before == ',' || before == '['
		if !isItem || (g.opener != '{' && g.opener != '[') {
			break
		}
	}
	return false
}

// standsAsType reports whether the tokens beside a pair of brackets allow no value there.
func (c *code) standsAsType(g *group) bool {
	before, after := int(g.first)-1, c.skip(int(g.first))
	if c.kind(after) == '[' && c.kind(after+1) == ']' {
		return true
	}
	switch c.kind(before) {
	case '<', '|', '&':
		return true
	case ',':
		return c.kind(after) == '>'
	case ':':
		isReturnType := c.kind(before-1) == ')' && (c.kind(after) == '{' || c.kind(after) == arrowToken)
		return isReturnType || c.kind(after) == '=' || c.kind(after) == '|' || c.startsAnnotation(before)
	default:
		return c.isCast(before)
	}
}

// startsAnnotation reports whether a colon follows a variable or a parameter, and not a key or a condition.
func (c *code) startsAnnotation(colon int) bool {
	if c.kind(colon-1) == '?' {
		return true
	}
	before := max(c.skipBack(colon-1), 0)
	startsParameter := c.groupOf(colon).opener == '(' && (c.kind(before) == '(' || c.kind(before) == ',')
	return startsParameter || c.isDeclarer(before)
}
