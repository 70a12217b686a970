package syntax

import "tooldef/internal/jsontree"

// names knows which names of a file are constants: assigned once, bound in no other way, and never changed.
// In doubt, a name is none.
type names struct {
	*code
	// bindings has an entry for each scope that binds a name that is assigned somewhere. Only a constant's is not nil.
	bindings map[scopedName]*constant
	assigned map[string]bool
	// definitions has every assignment, also those that make no constant.
	definitions []*constant
	// byGroup finds the constant whose value is a group.
	byGroup        map[int32]*constant
	changes        map[string]change
	alteredMembers map[memberName]bool
	mutators       map[string]change
	// changedKeywords has the name that each change to a schema's properties or required starts from.
	changedKeywords []memberName
}

type scopedName struct {
	name  string
	scope int32
}

// constant is one assignment to a name.
type constant struct {
	name int
	// start and end are the tokens of the value.
	start, end int
	uses       int
	// home is the use that most likely sends the constant to a model, or 0.
	home      int
	homePlace place
	// isMerged marks a constant that is spread into another value.
	isMerged bool

	value       value
	isEvaluated bool
}

func findNames(c *code) *names {
	n := &names{
		code: c, bindings: map[scopedName]*constant{}, assigned: map[string]bool{},
		byGroup: map[int32]*constant{}, changes: map[string]change{}, alteredMembers: map[memberName]bool{},
	}
	definitions := map[int]bool{}
	holders := map[string]bool{} // names and attributes that are assigned a container
	for i := 1; i < len(c.tokens)-1; i++ {
		n.noteChangeAt(i)
		if n.kind(i) == '=' && n.startsContainer(i+1) {
			holders[n.text(n.targetOf(i))] = true
		}
		if name := n.definedBy(i); name != 0 {
			definitions[name] = true
			n.define(name, i+1)
		}
	}
	var uses, attributes []int
	for i := 1; i < len(c.tokens)-1; i++ {
		if n.kind(i-1) == '.' && holders[c.text(i)] {
			attributes = append(attributes, i)
		}
		if !n.isVariable(i) || !n.assigned[c.text(i)] || definitions[i] {
			continue
		}
		if scope, isBound := n.bindingScope(i); isBound {
			n.bindings[scopedName{c.text(i), scope}] = nil
		} else {
			uses = append(uses, i)
		}
	}
	n.noteChangesThroughAliases(append(attributes, uses...))
	for _, use := range uses {
		n.noteUse(use)
	}
	return n
}

func (c *code) startsContainer(i int) bool {
	opener := c.dottedNameEnd(i)
	return c.tokens[opener].isOpener() && (opener == i || c.passedOn(c.groupOf(opener)) != 0)
}

// isVariable reports whether a token is a name that is no attribute, key or keyword argument.
func (n *names) isVariable(i int) bool {
	if n.kind(i) != nameToken || n.kind(i-1) == '.' {
		return false
	}
	startsItem := n.kind(i-1) == ',' || n.tokens[i-1].isOpener()
	g := n.groupOf(i)
	if n.syntax == Python {
		isKeyword := startsItem && g.opener == '(' && n.kind(i+1) == '='
		return !isKeyword || n.isParameterList(g)
	}
	return !startsItem || g.opener != '{' || n.kind(i+1) != ':'
}

// definedBy returns the name that an equals sign defines, as in NAME = … or const NAME: Type = …, or 0.
func (n *names) definedBy(sign int) int {
	if n.kind(sign) != '=' || n.isKeywordArgument(sign) {
		return 0
	}
	name := n.targetOf(sign)
	if n.kind(name) != nameToken || !n.startsDefinition(name) {
		return 0
	}
	return name
}

// isKeywordArgument reports whether an equals sign stands inside Python's brackets, where it assigns nothing.
func (c *code) isKeywordArgument(sign int) bool {
	return c.syntax == Python && c.groupOf(sign).opener != 0
}

// startsDefinition reports whether a token stands where a defined name does: first in Python's line, or after const.
func (c *code) startsDefinition(i int) bool {
	if c.syntax == Python {
		return c.tokens[i].startsLine && !c.tokens[i].isCloser()
	}
	return c.isDeclarer(i-1) || c.tokens[i].continuesDeclaration
}

// targetOf returns the last token of what an equals sign assigns to, which is before any type annotation.
func (c *code) targetOf(sign int) int {
	for i := sign - 1; i > 0; i = c.skipBack(i) {
		switch c.kind(i) {
		case ':':
			if i+1 < sign && !c.tokens[i+1].startsLine {
				return i - 1
			}
			return sign - 1
		case nameToken, stringToken, '.', ',', '<', '>', '|', '&', ']', '}', ')':
			if c.startsDefinition(i) {
				return sign - 1
			}
		default:
			return sign - 1
		}
	}
	return sign - 1
}

func (c *code) isDeclarer(i int) bool {
	return c.syntax != Python && (c.isWord(i, "const") || c.isWord(i, "let") || c.isWord(i, "var"))
}

func (n *names) define(name, start int) {
	end := n.statementEnd(start)
	if n.kind(end) == ',' {
		n.tokens[end+1].continuesDeclaration = true
	}
	c := &constant{name: name, start: start, end: end}
	n.definitions = append(n.definitions, c)
	key := scopedName{n.text(name), n.tokens[name].group}
	n.assigned[key.name] = true
	if _, isBound := n.bindings[key]; isBound {
		n.bindings[key] = nil
		return
	}
	n.bindings[key] = c
	if opener := n.dottedNameEnd(start); n.tokens[opener].isOpener() {
		n.byGroup[n.tokens[opener].group] = c
	}
}

// statementEnd returns the token after the expression that is assigned from start on.
func (n *names) statementEnd(start int) int {
	for i := start; ; i = n.skip(i) {
		t := &n.tokens[i]
		switch {
		case t.kind == endToken, t.kind == ';', t.isCloser(), n.separatesDeclarations(i):
			return i
		case t.kind == '=':
			return start // a chain of assignments gives the value several names
		case n.syntax == Python && t.startsLine:
			return i
		case n.syntax != Python && t.startsLine && i > start && n.startsStatement(i):
			return i
		}
	}
}

// separatesDeclarations tells the comma of const a = …, b = … from one between a type's arguments.
func (n *names) separatesDeclarations(i int) bool {
	precedesName := n.syntax != Python && n.kind(i) == ',' && n.kind(i+1) == nameToken
	return precedesName && (n.kind(i+2) == '=' || n.kind(i+2) == ':')
}

// startsStatement reports whether JavaScript would put a semicolon before a token that starts a line.
func (n *names) startsStatement(i int) bool {
	switch n.kind(i - 1) {
	case nameToken, stringToken, numberToken, '}', ']', ')', '>':
		startsWithWord := n.kind(i) == nameToken && !n.isCast(i)
		return startsWithWord || n.kind(i) == '@'
	default:
		return false
	}
}

// constantAt returns the constant that a name means, or nil. A name that hides another is none.
func (n *names) constantAt(use int) *constant {
	name := n.text(use)
	if !n.assigned[name] || n.changes[name] != unchanged {
		return nil
	}
	var found *constant
	scope := n.tokens[use].group
	for range jsontree.MaxDepth {
		if c, isBound := n.bindings[scopedName{name, scope}]; isBound {
			if c == nil || found != nil {
				return nil
			}
			found = c
		}
		if scope == 0 {
			return found
		}
		scope = n.groups[scope].parent
	}
	return nil
}

func (n *names) noteUse(use int) {
	c := n.constantAt(use)
	if c == nil {
		return
	}
	c.uses++
	if n.isMerged(use, use+1) {
		c.isMerged = true
	} else if place := n.placeOf(use); place > c.homePlace {
		c.home, c.homePlace = use, place
	}
}

// place is where a constant is used. The greater, the likelier it goes from there to a model.
type place uint8

const (
	elsewhere place = iota
	underKey
	inList
	underTools
)

func (n *names) placeOf(use int) place {
	g, before := n.groupOf(use), n.kind(use-1)
	endsItem := n.kind(use+1) == ',' || n.tokens[use+1].isCloser() || n.isCast(use+1)
	isTuple := n.syntax == Python && g.opener == '(' && !n.isCall(g)
	isPositionalArgument := g.opener == '(' && before != '='
	key := use // JavaScript's shorthand
	if before == ':' || before == '=' {
		key = use - 2
	}
	switch {
	case !endsItem, g.opener == 0:
		return elsewhere
	case g.opener == '[', isTuple:
		return inList
	case isPositionalArgument:
		return elsewhere
	case n.word(key) == "tools":
		return underTools
	}
	return underKey
}

// homeOf returns the home of the constant whose value is the group, or 0.
func (n *names) homeOf(group int32) int {
	if c := n.byGroup[group]; c != nil {
		return c.home
	}
	return 0
}
