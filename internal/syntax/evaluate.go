package syntax

import (
	"slices"
	"strings"

	"tooldef/internal/jsontree"
)

// value is what an expression comes to.
type value struct {
	kind jsontree.Kind
	// text is a string's text, or another scalar as JSON spells it.
	text string
	// group holds the children of an object or an array.
	group int32
	// start and end are the expression's tokens, without parentheses and casts.
	start, end       int
	usesName, shared bool
}

func (v value) isContainer() bool { return v.kind == jsontree.Object || v.kind == jsontree.Array }

func unknown(start, end int) value { return value{kind: jsontree.Unknown, start: start, end: end} }

// evaluate reads the tokens from start up to end as one expression.
func (r *reader) evaluate(start, end int) value {
	switch {
	case start >= end, r.depth >= jsontree.MaxDepth:
		return unknown(start, end)
	case r.kind(start) == stringToken && end == start+1:
		return r.stringValue(start)
	case r.kind(start) == '{' && end == r.skip(start):
		return r.container(start, start)
	}
	r.depth++
	v := r.compound(start, end)
	r.depth--
	return v
}

// compound evaluates any expression. The commonest two need none of this.
func (r *reader) compound(start, end int) value {
	first := r.operand(start, end)
	switch {
	case first.kind == jsontree.Unknown:
		return unknown(start, end)
	case r.isOnlyCast(first.next, end):
		return first.value
	case first.kind == jsontree.String:
		return r.joined(first, start, end)
	}
	return unknown(start, end)
}

func (r *reader) stringValue(i int) value {
	text, isKnown := decodeString(r.text(i), r.syntax)
	if !isKnown {
		return unknown(i, i+1)
	}
	return value{kind: jsontree.String, text: text, start: i, end: i + 1}
}

// operand is the value that starts an expression, and the token after it.
type operand struct {
	value
	next int
}

func (r *reader) operand(start, end int) operand {
	v := unknown(start, start+1)
	switch r.kind(start) {
	case stringToken:
		v = r.stringValue(start)
	case numberToken, '-', '+':
		v = r.number(start)
	case nameToken:
		if opener := r.dottedNameEnd(start); r.kind(opener) == '(' {
			return operand{r.call(start, opener), r.skip(opener)}
		}
		v = r.named(start)
	case '{', '[':
		v = r.container(start, start)
	case '(':
		return operand{r.parenthesized(start), r.skip(start)}
	case '<': // TypeScript's <Tool>{…}
		if after := r.typeEnd(start, end); r.syntax == TypeScript && after < end {
			return operand{r.evaluate(after, end), end}
		}
	default:
	}
	return operand{v, v.end}
}

func (r *reader) number(start int) value {
	digits, sign := start, ""
	if r.kind(start) != numberToken {
		digits, sign = start+1, strings.TrimPrefix(r.text(start), "+")
	}
	if r.kind(digits) == numberToken {
		if spelling, isKnown := decodeNumber(r.text(digits)); isKnown {
			return value{kind: jsontree.Number, text: sign + spelling, start: start, end: digits + 1}
		}
	}
	return unknown(start, start+1)
}

// container is the object or array in the brackets at opener. For a call, start is the first token of its name.
func (r *reader) container(start, opener int) value {
	v := value{kind: jsontree.Array, group: r.tokens[opener].group, start: start, end: r.skip(opener)}
	isMapping := r.kind(opener) == '{' && !r.isSetForList(opener)
	if isMapping || start < opener {
		v.kind = jsontree.Object
	}
	return v
}

// isSetForList reports whether braces are a Python set of strings, written where a schema wants a list.
func (c *code) isSetForList(opener int) bool {
	if c.syntax != Python || c.kind(opener+1) != stringToken {
		return false
	}
	isSet := c.kind(opener+2) == ',' || c.kind(opener+2) == '}'
	return isSet && (c.isValueOf(opener, "required") || c.isValueOf(opener, "enum"))
}

func (r *reader) parenthesized(opener int) value {
	g := r.groupOf(opener)
	switch {
	case g.isBroken:
		return unknown(opener, r.skip(opener))
	case r.isTuple(g):
		return r.container(opener, opener)
	}
	return r.evaluate(opener+1, int(g.last))
}

func (r *reader) isTuple(g *group) bool {
	if r.syntax != Python {
		return false
	}
	end, _ := r.itemEnd(int(g.first)+1, int(g.last))
	return end < int(g.last) || g.last == g.first+1
}

// call evaluates a call that passes its argument on, or that makes an object of its keyword arguments.
func (r *reader) call(start, opener int) value {
	g := r.groupOf(opener)
	if argument := r.passedOn(g); argument != 0 {
		end, _ := r.itemEnd(argument, int(g.last))
		return r.evaluate(argument, end)
	}
	if r.syntax == Python && (isConstructor(r.text(opener-1)) || g.holdsTool) {
		return r.container(start, opener)
	}
	return unknown(start, opener)
}

// named evaluates a keyword, a constant or one of Gemini's types.
func (r *reader) named(start int) value {
	end := r.dottedNameEnd(start)
	if end > start+1 {
		return r.typeConstant(start, end)
	}
	if kind, spelling := keywordValue(r.text(start), r.syntax); kind != jsontree.Unknown {
		return value{kind: kind, text: spelling, start: start, end: end}
	}
	if r.isClassAsType(start) {
		return value{kind: jsontree.String, text: r.text(start), start: start, end: end}
	}
	return r.constant(start)
}

var pythonClasses = []string{"str", "int", "float", "bool", "list", "dict"}

// isClassAsType reports whether a name is one of Python's own classes, written where a parameter's schema wants the
// name of a type: "type": str. It is read as that word, so that a rule can object to it.
func (r *reader) isClassAsType(name int) bool {
	isClass := r.syntax == Python && slices.Contains(pythonClasses, r.text(name)) && !r.names.assigned[r.text(name)]
	if !isClass || !r.isValueOf(name, "type") {
		return false
	}
	schema := r.groupOf(name)
	return r.isValueOf(int(schema.first), "items") || r.isValueOf(int(r.groups[schema.parent].first), "properties")
}

// isValueOf reports whether a token follows the quoted key and its colon.
func (c *code) isValueOf(i int, key string) bool {
	return i > 2 && c.kind(i-1) == ':' && c.kind(i-2) == stringToken && c.word(i-2) == key
}

func keywordValue(word string, syntax Syntax) (kind jsontree.Kind, spelling string) {
	for _, spelling := range [...]string{"true", "false", "null"} {
		switch {
		case word != syntax.keyword(spelling):
		case spelling == "null":
			return jsontree.Null, spelling
		default:
			return jsontree.Bool, spelling
		}
	}
	return jsontree.Unknown, ""
}

// constant evaluates a name by its definition.
func (r *reader) constant(use int) value {
	c := r.names.constantAt(use)
	if c == nil {
		return unknown(use, use+1)
	}
	if !c.isEvaluated {
		c.isEvaluated, c.value = true, unknown(use, use+1) // which is what a cycle comes to
		c.value = r.evaluate(c.start, c.end)
	}
	v := c.value
	v.start, v.end, v.usesName = use, use+1, true
	if !v.isContainer() {
		return r.charged(v, len(v.text))
	}
	g := &r.groups[v.group]
	switch {
	case g.holdsTool && (use != c.home || g.isRead):
		return unknown(use, use+1) // a tool is in the tree once
	case g.holdsTool:
		return v
	case g.last == g.first+1:
		return unknown(use, use+1) // an empty container is named in order to be filled
	}
	v.shared = v.shared || c.uses > 1
	return v
}

// charged returns the value if the budget for copies allows for its size. Otherwise it is unknown.
func (r *reader) charged(v value, size int) value {
	r.budget -= size
	if r.budget < 0 {
		return unknown(v.start, v.end)
	}
	return v
}

// joined evaluates strings with + between them or, in Python, with nothing.
func (r *reader) joined(first operand, start, end int) value {
	parts := []string{first.text}
	v := value{kind: jsontree.String, start: start, end: first.next, usesName: first.usesName}
	for !r.isOnlyCast(v.end, end) {
		next := v.end
		isAdjacent := r.syntax == Python && r.kind(next-1) == stringToken && r.kind(next) == stringToken
		if r.kind(next) == '+' && next+1 < end {
			next++
		} else if !isAdjacent {
			return unknown(start, end)
		}
		part := r.operand(next, end)
		if part.kind != jsontree.String || part.next > end {
			return unknown(start, end)
		}
		parts = append(parts, part.text)
		v.end, v.usesName = part.next, v.usesName || part.usesName
	}
	v.text = strings.Join(parts, "")
	return v
}

// isOnlyCast reports whether the tokens leave the value before them as it is: there are none, or they only name types.
func (r *reader) isOnlyCast(start, end int) bool {
	if start >= end {
		return start == end
	}
	if !r.isCast(start) {
		return false
	}
	for i := start; i < end; i = r.skip(i) {
		switch r.kind(i) {
		case nameToken, stringToken, '.', ',', '<', '>', '[', '{', '(', '|', '&':
		default:
			return false
		}
	}
	return true
}

func (c *code) isCast(i int) bool {
	return c.syntax != Python && (c.isWord(i, "as") || c.isWord(i, "satisfies"))
}

// typeEnd returns the token after the angle brackets that open at start, or end.
func (c *code) typeEnd(start, end int) int {
	depth := 0
	for i := start; i < end; i = c.skip(i) {
		switch c.kind(i) {
		case '<':
			depth++
		case '>':
			depth--
		default:
		}
		if depth == 0 {
			return i + 1
		}
	}
	return end
}
