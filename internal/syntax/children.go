package syntax

import "tooldef/internal/jsontree"

// addChildren reads the items between a group's commas. What is no plain member or element makes the container partial.
func (r *reader) addChildren(g *group, kind jsontree.Kind, holder string) {
	callee := ""
	if kind == jsontree.Object && g.opener == '(' {
		callee = r.text(int(g.first) - 1)
		if !isConstructor(callee) {
			r.tree.MarkPartial()
		}
	}
	for start, index := int(g.first)+1, 0; start < int(g.last); index++ {
		end, isComplete := r.itemEnd(start, int(g.last))
		switch {
		case start == end, r.tree.IsFull():
			isComplete = false
		case kind == jsontree.Array:
			isComplete = r.addElement(start, end, index)
		default:
			isComplete = r.addMember(start, end, index, callee, r.names.isMemberAltered(holder, start)) && isComplete
		}
		if !isComplete {
			r.tree.MarkPartial()
		}
		start = end + 1
	}
}

// itemEnd finds the comma that ends an item, or returns end. The item is not single if it seems to hold
// a second key, as when a comma is not typed yet.
func (c *code) itemEnd(start, end int) (comma int, isSingle bool) {
	keys, inType := 0, false
	for i := start; i < end; i = c.skip(i) {
		switch c.kind(i) {
		case ',':
			return i, keys <= 1
		case ':', '=', ';':
			keys++
		case '?':
			keys--
		case nameToken:
			if i > start && c.isCast(i) {
				inType = true
			}
			if c.syntax == Python && c.text(i) == "lambda" {
				keys--
			}
		case '<':
			if inType {
				i = c.typeEnd(i, end) - 1
			}
		default:
		}
	}
	return end, keys <= 1
}

func (r *reader) addElement(start, end, index int) (isKnown bool) {
	v := r.evaluate(start, end)
	if v.kind == jsontree.Unknown {
		return false
	}
	r.add(v, &jsontree.Literal{FullSpan: r.span(start, end), Index: index})
	return true
}

// addMember reads key: value, a call's key=value, or JavaScript's shorthand for a property or a method.
func (r *reader) addMember(start, end, index int, callee string, isAltered bool) (hasKey bool) {
	if r.syntax != Python && r.isWord(start, "async") && r.kind(start+1) == nameToken {
		return r.addMember(start+1, end, index, callee, isAltered)
	}
	key, hasKey := r.key(start, callee)
	if !hasKey {
		return false
	}
	var v value
	switch sign := r.kind(start + 1); {
	case callee != "" && sign == '=':
		v = r.evaluate(start+2, end)
		if v.kind == jsontree.Null && callee != "dict" {
			v.kind = jsontree.Unknown // an SDK may leave it out
		}
	case callee == "" && sign == ':':
		v = r.evaluate(start+2, end)
	case r.syntax != Python && end == start+1 && r.kind(start) == nameToken:
		v = r.constant(start)
	case r.syntax != Python && sign == '(':
		v = unknown(start+1, end)
	default:
		return false
	}
	if isAltered && !v.isContainer() {
		v.kind = jsontree.Unknown
	}
	member := jsontree.Literal{Key: key, KeySpan: r.span(start, start+1), FullSpan: r.span(start, end), Index: index}
	member.Guessed = isAltered && v.isContainer()
	r.add(v, &member)
	return true
}

func (r *reader) key(i int, callee string) (key string, isKnown bool) {
	switch kind := r.kind(i); {
	case callee != "":
		return r.keyOfKeyword(callee, r.text(i)), kind == nameToken
	case kind == stringToken:
		return decodeString(r.text(i), r.syntax)
	case kind == numberToken:
		return decodeNumber(r.text(i))
	default:
		return r.text(i), kind == nameToken && r.syntax != Python
	}
}
