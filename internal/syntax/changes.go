package syntax

import "slices"

// This file finds the values that later code changes. It goes by names alone, and so errs towards finding a change.

// change is what code does to a value after its definition.
type change uint8

const (
	unchanged     change = iota
	extended             // it gets more elements, and keeps those that it has
	partlyAltered        // only under the keys in names.alteredMembers
	altered
)

type memberName struct{ object, key string }

func changeByMethod(method string) change {
	switch method {
	case "append", "extend", "insert", "push", "unshift":
		return extended
	case "update", "setdefault", "pop", "popitem", "remove", "clear", "splice", "shift":
		return altered
	}
	return unchanged
}

// noteChangeAt looks at one token for x[…] = …, x.y += …, x.append(…), del x[…] and Object.assign(x, …).
func (n *names) noteChangeAt(i int) {
	switch n.kind(i) {
	case '=':
		n.noteAssignment(i - 1)
		n.noteRenamingCopy(i)
	case ':':
		n.noteRenamingCopy(i)
	case updateToken:
		n.noteChange(i-1, extended)
	case '.':
		if n.kind(i+1) != nameToken || n.kind(i+2) != '(' {
			return
		}
		n.noteChange(i-1, changeByMethod(n.text(i+1)))
		if n.isWord(i-1, "Object") && n.isWord(i+1, "assign") && n.kind(i+3) == nameToken {
			n.noteChange(n.dottedNameEnd(i+3)-1, altered)
		}
	case nameToken:
		if n.kind(i+1) == nameToken && (n.text(i) == "del" || n.text(i) == "delete") {
			n.noteChange(n.dottedNameEnd(i+1)-1, altered)
		}
	default:
	}
}

// noteAssignment passes over a cache marker, which is often set on the last tool and changes nothing else.
func (n *names) noteAssignment(last int) {
	if object := n.skipAccess(last); object > 0 && n.keyAfter(object) != "cache_control" {
		n.noteChange(object, altered)
	}
}

// noteRenamingCopy takes {...x, name: clean(x.name)} for a change to x, since it is the copy that is sent.
func (n *names) noteRenamingCopy(sign int) {
	if n.kind(sign+1) != nameToken || n.word(sign-1) != "name" || !n.mayCopyTool(n.groupOf(sign)) {
		return
	}
	end, _ := n.itemEnd(sign+1, min(int(n.groupOf(sign).last), sign+maxPatternLength))
	original, hasCall := 0, false
	for i := sign + 1; i < end; i++ {
		hasCall = hasCall || n.kind(i) == '('
		if n.keyAfter(i) == "name" {
			original = i
		}
	}
	if hasCall {
		n.noteChange(original, altered)
	}
}

// mayCopyTool reports whether brackets take over another object's members, or have a schema.
func (n *names) mayCopyTool(g *group) bool {
	if g.opener == 0 {
		return false
	}
	for i, steps := int(g.first)+1, 0; i < int(g.last) && steps < maxPatternLength; i, steps = n.skip(i), steps+1 {
		if n.kind(i) == spreadToken || IsSchemaKey(n.word(i)) {
			return true
		}
	}
	return n.isWord(int(g.first)-1, "dict") || n.isMerged(int(g.first), n.skip(int(g.first)))
}

// skipAccess returns the token before the .name, […] or (…) that ends with a token, or 0 if there is none.
func (n *names) skipAccess(last int) int {
	switch {
	case n.kind(last) == ']', n.kind(last) == ')':
		return n.skipBack(last)
	case n.kind(last) == '!':
		return last - 1
	case n.kind(last) == nameToken && n.kind(last-1) == '.':
		return last - 2
	}
	return 0
}

// noteChange records a change to the expression that ends with a token. In a.b.c.append(x), c is extended,
// and a and b, which hold it, are altered.
func (n *names) noteChange(last int, how change) {
	if how == unchanged || last <= 0 {
		return
	}
	n.noteChangedKeyword(last)
	n.noteChangedStep(last, how)
	holder := n.skipAccess(last)
	for steps := 1; holder > 0 && steps < maxPatternLength; steps++ {
		n.noteChangedStep(holder, altered)
		holder = n.skipAccess(holder)
	}
}

// noteChangedStep records a change to one step of an expression: a name, or a name in a cast.
func (n *names) noteChangedStep(last int, how change) {
	switch n.kind(last) {
	case nameToken:
		name := n.text(last)
		if key := n.keyAfter(last); key != "" && how == altered {
			n.alteredMembers[memberName{name, key}] = true
			how = partlyAltered
		}
		n.changes[name] = max(n.changes[name], how)
	case ')':
		parentheses := n.groupOf(last)
		first := int(parentheses.first) + 1
		if value := n.passedOn(parentheses); value != 0 {
			n.changes[n.text(value)] = altered
		} else if n.kind(first) == nameToken && n.syntax != Python { // (x as any).y = …
			n.changes[n.text(first)] = altered
		}
	default:
	}
}

// noteChangedKeyword records a change to x.properties or x["required"], where x may be any schema of the file:
// it can come from a call, a copy or a loop that is not followed.
func (n *names) noteChangedKeyword(last int) {
	object := n.skipAccess(last)
	key := n.keyBetween(object, last)
	if key != "properties" && key != "required" {
		return
	}
	for steps := 0; n.skipAccess(object) > 0 && steps < maxPatternLength; steps++ {
		object = n.skipAccess(object)
	}
	n.changedKeywords = append(n.changedKeywords, memberName{n.text(object), key})
}

// keyBetween returns the key of the .key or ["key"] that follows an object and ends with a token, or "".
func (n *names) keyBetween(object, last int) string {
	switch {
	case object <= 0:
		return ""
	case n.kind(last) == nameToken:
		return n.text(last)
	}
	return n.keyAfter(object)
}

// keyAfter returns the key of the .key or ["key"] that follows a name, or "".
func (n *names) keyAfter(name int) string {
	switch {
	case n.kind(name+1) == '.' && n.kind(name+2) == nameToken && n.kind(name+3) != '(':
		return n.text(name + 2)
	case n.kind(name+1) == '[' && n.kind(name+2) == stringToken && n.kind(name+3) == ']':
		return n.word(name + 2)
	}
	return ""
}

// noteChangesThroughAliases passes a change on from a loop's variable, a second name or a function's parameter.
// Going backwards follows a chain of them.
func (n *names) noteChangesThroughAliases(uses []int) {
	if len(n.changes) == 0 {
		return
	}
	n.mutators = n.findMutators()
	for _, use := range slices.Backward(uses) {
		how := n.changeByCall(n.groupOf(use), use)
		if n.hasChangedAlias(use) {
			how = altered
		}
		n.changes[n.text(use)] = max(n.changes[n.text(use)], how)
	}
	for _, alias := range n.definitions {
		if n.changes[n.text(alias.name)] != unchanged {
			n.noteChangedKeyword(n.lastBeforeCast(alias.start, alias.end))
		}
	}
}

// lastBeforeCast returns the last token of an expression, without the casts that end it.
func (c *code) lastBeforeCast(start, end int) int {
	i := start
	for i < end && !c.isCast(i) {
		i = c.skip(i)
	}
	return i - 1
}

// changeByCall returns what a function of the file does to the argument that starts at a token.
func (n *names) changeByCall(call *group, argument int) change {
	if call.opener != '(' {
		return unchanged
	}
	isForOtherParameter := n.kind(argument-1) == '=' && n.changes[n.text(argument-2)] == unchanged
	if isForOtherParameter {
		return unchanged
	}
	return n.mutators[n.text(int(call.first)-1)]
}

// changeByWrapper returns what a call does to a literal that is its argument, if its result is used, as in strict({…}).
func (n *names) changeByWrapper(literal *group) change {
	call := &n.groups[literal.parent]
	how := n.changeByCall(call, int(literal.first))
	if how == unchanged {
		return unchanged
	}
	around := n.groups[call.parent].opener
	isStatement := n.tokens[n.dottedNameStart(int(call.first)-1)].startsLine && (around == 0 || around == '{')
	if isStatement {
		return unchanged
	}
	return how
}

func (n *names) hasChangedAlias(use int) bool {
	isChanged := func(i int) bool { return n.kind(i) == nameToken && n.changes[n.text(i)] != unchanged }
	before := n.wrappedStart(n.dottedNameStart(use)) - 1
	if n.kind(before) == '(' && n.isWord(before-1, "enumerate") {
		before -= 2
	}
	switch {
	case n.isWord(before, "in"), n.isWord(before, "of"):
		return isChanged(before - 1)
	case n.kind(before) == '=' && n.definedBy(before) != 0:
		return isChanged(n.definedBy(before))
	case n.kind(before) == '=' && n.kind(before-1) == '}': // const {a, b} = …
		for i := int(n.groupOf(before - 1).first); i < before; i++ {
			if isChanged(i) {
				return true
			}
		}
	}
	// JavaScript's tools.forEach(tool => …)
	parameter := n.dottedNameEnd(use)
	if n.syntax == Python || n.kind(parameter) != '(' {
		return false
	}
	for n.kind(parameter) == '(' || n.isWord(parameter, "function") || n.isWord(parameter, "async") {
		parameter++
	}
	return isChanged(parameter)
}

// findMutators returns what each of the file's functions does to its parameters.
func (n *names) findMutators() map[string]change {
	found := map[string]change{}
	for id := range n.groups {
		g := &n.groups[id]
		if !n.isParameterList(g) {
			continue
		}
		name := int(g.first) - 1
		if n.kind(name) == '=' {
			name--
		}
		if n.kind(name) == nameToken {
			found[n.text(name)] = max(found[n.text(name)], n.changeToParameters(g))
		}
	}
	return found
}

// changeToParameters passes over types, since the Tool in "const tools: Tool[] = …" looks as if it were changed.
func (n *names) changeToParameters(list *group) (worst change) {
	inType := false
	for i := int(list.first) + 1; i < int(list.last); i = n.skip(i) {
		switch n.kind(i) {
		case ':':
			inType = true
		case ',', '=':
			inType = false
		case nameToken:
			if !inType && n.text(i) != "self" {
				worst = max(worst, n.changes[n.text(i)])
			}
		default:
		}
	}
	if worst == partlyAltered { // its keys are noted under the parameter's name alone
		return altered
	}
	return worst
}

// holderOf returns the name that the literal in a group is assigned to, or "".
func (n *names) holderOf(g *group) string {
	start := int(g.first)
	if n.kind(start-1) == nameToken {
		start = n.dottedNameStart(start - 1)
	}
	sign := n.wrappedStart(start) - 1
	if n.kind(sign) != '=' || n.isKeywordArgument(sign) {
		return ""
	}
	return n.text(n.targetOf(sign))
}

// changeTo returns what later code does to the value of a name.
func (n *names) changeTo(holder string) change {
	if holder == "" { // nearly every literal, so no look-up
		return unchanged
	}
	return n.changes[holder]
}

// untracedKeywords returns the keywords that are changed through a name with no literal of its own.
func (n *names) untracedKeywords() map[string]bool {
	hasLiteral := map[string]bool{}
	for id, c := range n.byGroup {
		if g := &n.groups[id]; g.opener != '(' && g.last > g.first+1 {
			hasLiteral[n.text(c.name)] = true
		}
	}
	untraced := map[string]bool{}
	for _, changed := range n.changedKeywords {
		untraced[changed.key] = untraced[changed.key] || !hasLiteral[changed.object]
	}
	return untraced
}

// isMemberAltered reports whether later code changes what a name's value has under the key at a token.
func (n *names) isMemberAltered(holder string, key int) bool {
	return n.changeTo(holder) == partlyAltered && n.alteredMembers[memberName{holder, n.word(key)}]
}

// isMerged reports whether the tokens are one part of a larger value: {...x, a}, x | y or Object.assign(x, y).
func (c *code) isMerged(start, end int) bool {
	before := c.kind(start - 1)
	isAssigned := before == '(' && c.isWord(start-2, "assign")
	return before == spreadToken || before == '|' || c.kind(end) == '|' || isAssigned
}
