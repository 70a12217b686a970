package syntax

// This file finds the other ways in which a name gets a value: as a parameter, in a loop, by an import or by unpacking.

// maxPatternLength bounds how far the search for the start or end of a pattern or a dotted name goes,
// in tokens or brackets, so that time stays linear.
const maxPatternLength = 64

// bindingScope reports whether a name may get a value at this token, and returns a scope that covers the effect.
func (n *names) bindingScope(i int) (scope int32, isBound bool) {
	if n.syntax == Python {
		return n.pythonBindingScope(i)
	}
	return n.javaScriptBindingScope(i)
}

func (n *names) pythonBindingScope(i int) (scope int32, isBound bool) {
	g := n.groupOf(i)
	if n.isParameterList(g) {
		followsName := n.kind(i-1) == '=' || n.kind(i-1) == ':' // a default or a type
		return g.parent, !followsName
	}
	scope = n.tokens[i].group
	for depth := 0; n.groups[scope].opener != 0 && depth < maxPatternLength; depth++ {
		scope = n.groups[scope].parent
	}
	first, last := n.patternAround(i)
	if n.kind(first-1) == nameToken && !n.tokens[first].startsLine {
		switch n.text(first - 1) {
		case "global", "nonlocal":
			return 0, true
		case "for", "as", "import", "lambda", "def", "class", "del":
			return scope, true
		}
	}
	isTarget := n.kind(last+1) == '=' && n.groupOf(last+1).opener == 0
	return scope, isTarget || n.kind(i+1) == updateToken
}

// patternAround returns the first and last token of the list of plain names, such as (a, b), c, that holds a name.
func (n *names) patternAround(name int) (first, last int) {
	first, last = name, name
	continuesLeft := func() bool {
		switch n.kind(first - 1) {
		case ',', '*', '(', ')':
			return true
		case nameToken:
			return n.kind(first) == ',' || n.kind(first) == ')'
		}
		return false
	}
	continuesRight := func() bool {
		switch n.kind(last + 1) {
		case ',', '*', ')':
			return true
		case nameToken, '(':
			return n.kind(last) == ',' || n.kind(last) == '*'
		}
		return false
	}
	for name-first < maxPatternLength && continuesLeft() {
		first--
	}
	for last-name < maxPatternLength && continuesRight() {
		last++
	}
	return first, last
}

func (n *names) javaScriptBindingScope(i int) (scope int32, isBound bool) {
	scope = n.tokens[i].group
	switch {
	case n.isDeclarer(i - 1):
		if n.groups[scope].opener == '(' { // the head of a loop
			scope = n.groups[scope].parent
		}
		return scope, true
	case n.kind(i+1) == arrowToken, n.isWord(i-1, "function"), n.isWord(i-1, "class"):
		return scope, true
	case n.kind(i-1) == '=':
		return 0, n.kind(i+1) == '='
	}
	// Patterns nest in braces and square brackets, up to a declaration, an assignment or a parameter list.
	for range maxPatternLength {
		g := &n.groups[scope]
		isDeclared := g.opener != 0 && n.isDeclarer(int(g.first)-1)
		if isDeclared || n.isParameterList(g) {
			return g.parent, true
		}
		if n.isAssignedPattern(g) {
			return 0, true
		}
		if !n.canBePattern(g) {
			break
		}
		scope = g.parent
	}
	isCounted := n.text(i-1) == "++" || n.text(i-1) == "--"
	return 0, n.kind(i+1) == '=' || n.kind(i+1) == updateToken || isCounted
}

// isAssignedPattern reports whether the brackets are those of [a, b] = … or ({a} = …).
func (n *names) isAssignedPattern(g *group) bool {
	return g.isClosed && n.kind(int(g.last)+1) == '=' && n.canBePattern(g)
}

// canBePattern reports whether brackets stand where a pattern could: not as a block, an index or a value after =.
func (n *names) canBePattern(g *group) bool {
	if g.opener != '{' && g.opener != '[' {
		return false
	}
	switch n.kind(int(g.first) - 1) {
	case '(', '{', '[', ',', ':', ';':
		return true
	default:
		return false
	}
}

// isParameterList reports whether a group holds the parameters of a function.
func (c *code) isParameterList(g *group) bool {
	before := int(g.first) - 1
	if g.opener != '(' || !g.isClosed {
		return false
	}
	if c.syntax == Python {
		return before > 0 && c.isWord(before-1, "def")
	}
	switch c.kind(int(g.last) + 1) {
	case arrowToken:
		return true
	case ':': // a return type, unless it is the middle of a condition
		return c.kind(before) != '?'
	case '{':
		return !c.isWord(before, "if") && !c.isWord(before, "while") && !c.isWord(before, "switch") && !c.isWord(before, "for")
	default:
		return false
	}
}
