package syntax

import (
	"sync"

	"tooldef/internal/jsontree"
	"tooldef/internal/text"
)

// Parse reads any text into a tree. Of source code, the tree holds only the literals that may hold a tool.
func (s Syntax) Parse(source string) *jsontree.Tree {
	switch s {
	case JSON:
		return jsontree.Parse(source)
	case JSONC:
		return jsontree.ParseWithComments(source)
	case JSONLines:
		return jsontree.ParseLines(source)
	default:
		return s.readCode(source)
	}
}

// reader builds the tree of a source file.
type reader struct {
	*code
	names *names
	tree  *jsontree.Builder
	depth int
	// isAltered is true inside a literal that later code changes.
	isAltered bool
	// untraced holds the keywords to which later code may add in any schema.
	untraced map[string]bool
	// budget is how many bytes may still be copied out of constants, so that constants of constants cannot blow up.
	budget                    int
	importsMCP, importsGoogle func() bool
}

// The budget for copies of constants: a multiple of the file's size, and enough for any small file.
const (
	copiesPerByte = 4
	minimumBudget = 256 << 10
)

func (s Syntax) readCode(source string) *jsontree.Tree {
	if refused := jsontree.Refuse(source); refused != nil {
		return refused
	}
	if !MayHoldTool(source) {
		return jsontree.Empty(source)
	}
	r := &reader{code: lex(source, s), budget: min(minimumBudget+copiesPerByte*len(source), jsontree.MaxSize)}
	r.importsMCP = sync.OnceValue(func() bool { return importsMCP(source) })
	r.importsGoogle = sync.OnceValue(func() bool { return importsGoogle(source) })
	tools := r.toolLikeGroups()
	r.tree = jsontree.NewBuilder(source, r.countValues(tools))
	if len(tools) > 0 {
		r.names = findNames(r.code)
		r.untraced = r.names.untracedKeywords()
		for _, tool := range tools {
			r.markPathTo(tool)
		}
		r.readTopValues()
	}
	return r.tree.Finish(r.comments, s.spellingAt)
}

// toolLikeGroups returns the groups that have a name, and a key under which a schema may stand.
func (r *reader) toolLikeGroups() (tools []int32) {
	named, withSchema := make([]bool, len(r.groups)), make([]bool, len(r.groups))
	for i := 1; i < len(r.tokens)-1; i++ {
		t := &r.tokens[i]
		startsItem := r.kind(i-1) == ',' || r.tokens[i-1].isOpener()
		canBeKey := t.kind == nameToken || t.kind == stringToken
		if !startsItem || !canBeKey {
			continue
		}
		switch word := r.word(i); {
		case word == "name":
			// With an object, it is a parameter of that name.
			named[t.group] = named[t.group] || r.kind(r.skipValueSign(i+1)) != '{'
		case IsSchemaKey(word):
			withSchema[t.group] = true
		}
	}
	for id := range r.groups {
		if named[id] && withSchema[id] && r.canBeObject(&r.groups[id]) {
			tools = append(tools, int32(id))
		}
	}
	return tools
}

func (r *reader) skipValueSign(i int) int {
	if r.kind(i) == ':' || r.kind(i) == '=' {
		return i + 1
	}
	return i
}

// canBeObject is false for brackets that only look like an object: those of a function's parameters or of a type.
func (r *reader) canBeObject(g *group) bool {
	if g.opener == '(' {
		return r.syntax == Python && r.kind(int(g.first)-1) == nameToken && r.isCall(g) && !r.isParameterList(g)
	}
	if g.opener != '{' {
		return false
	}
	isType := r.syntax != Python && (r.isInTypeDeclaration(g) || r.isInAnnotation(g))
	return !isType
}

// isInTypeDeclaration reports whether braces lie in an interface, a type alias or a declare statement.
func (c *code) isInTypeDeclaration(g *group) bool {
	for steps, i := 0, int(g.first)-1; i > 0 && steps < maxPatternLength; steps++ {
		isKeyword := c.isWord(i, "interface") || c.isWord(i, "type") || c.isWord(i, "declare")
		switch {
		case isKeyword && c.kind(i+1) == nameToken && !c.tokens[i+1].startsLine:
			return true
		case c.isDeclarer(i):
			return c.isWord(i-1, "declare")
		case c.kind(i) == ';', c.kind(i) == '(', c.tokens[i].startsLine && c.groupOf(i).opener == 0:
			return false
		case c.kind(i) == '}' && c.tokens[i+1].startsLine && c.kind(i+1) != '|':
			return false
		}
		i = c.skipBack(i)
	}
	return false
}

// countValues estimates the size of the tree.
func (r *reader) countValues(tools []int32) (count int) {
	const tokensPerValue = 4
	end := int32(0)
	for _, id := range tools {
		if g := &r.groups[id]; g.first >= end {
			count += int(g.last-g.first)/tokensPerValue + tokensPerValue
			end = g.last
		}
	}
	return count
}

// markPathTo marks the groups around a tool, and those around the place where its constant is put to use.
func (r *reader) markPathTo(tool int32) {
	for pending := []int32{tool}; len(pending) > 0; {
		id := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for ; id != 0 && !r.groups[id].holdsTool; id = r.groups[id].parent {
			r.groups[id].holdsTool = true
			if home := r.names.homeOf(id); home != 0 {
				pending = append(pending, r.tokens[home].group)
			}
		}
	}
}

// readTopValues reads each outermost literal that leads to a tool. A constant is read where it is put to use,
// and by itself only if that failed.
func (r *reader) readTopValues() {
	waits := make([]bool, len(r.groups))
	for id := range r.groups {
		if g := &r.groups[id]; g.holdsTool {
			waits[id] = r.names.homeOf(int32(id)) != 0 || waits[g.parent]
			if !waits[id] {
				r.readTopValue(int32(id))
			}
		}
	}
	for id := range r.groups {
		if waits[id] {
			r.readTopValue(int32(id))
		}
	}
}

func (r *reader) readTopValue(id int32) {
	g := &r.groups[id]
	opener := int(g.first)
	var v value
	switch {
	case g.isRead || g.opener == 0:
		return
	case g.opener == '(' && r.canBeObject(g):
		v = r.container(r.dottedNameStart(opener-1), opener)
	case g.opener == '[', r.canBeObject(g), g.opener == '(' && !r.isCall(g) && r.isTuple(g):
		v = r.container(opener, opener)
	default:
		return
	}
	// What stands alone only because it is merged into something else is not all of that.
	c := r.names.byGroup[id]
	if r.passedOn(&r.groups[g.parent]) == v.start {
		c = r.names.byGroup[g.parent]
	}
	isPart := r.isMerged(v.start, v.end) || (c != nil && c.isMerged)
	isMapped := r.kind(v.end) == '.' && r.isWord(v.end+1, "map")
	r.add(v, &jsontree.Literal{FullSpan: r.span(v.start, v.end), Partial: isPart, Guessed: isMapped})
}

// add puts a value into the tree. The literal brings its key and its place.
func (r *reader) add(v value, l *jsontree.Literal) {
	if v.isContainer() && !r.mayRead(v.group) {
		v = unknown(v.start, v.end)
	}
	l.Kind, l.Text, l.UsesName, l.Shared = v.kind, v.text, v.usesName, v.shared
	l.Span = text.Span{Start: l.FullSpan.End, End: l.FullSpan.End}
	if v.start < v.end {
		l.Span = r.span(v.start, v.end)
	}
	if !v.isContainer() {
		r.tree.Open(l)
		r.tree.Close()
		return
	}
	r.addContainer(&r.groups[v.group], l)
}

func (r *reader) addContainer(g *group, l *jsontree.Literal) {
	g.isRead = true
	l.Inside = text.Span{Start: int(r.tokens[g.first].end), End: int(r.tokens[g.last].start)}
	holder := r.names.holderOf(g)
	change := max(r.names.changeTo(holder), r.names.changeByWrapper(g))
	wasAltered := r.isAltered
	r.isAltered = wasAltered || l.Guessed || change == altered
	l.Unordered = l.Kind == jsontree.Array && g.opener == '{'
	l.Guessed = g.isBroken || r.isAltered
	l.Partial = l.Partial || change != unchanged || r.untraced[l.Key]
	r.tree.Open(l)
	r.depth++
	r.addChildren(g, l.Kind, holder)
	r.depth--
	r.isAltered = wasAltered
	r.tree.Close()
}

// mayRead reports whether a container fits into the limits. Reading one a second time is charged to the budget.
func (r *reader) mayRead(id int32) bool {
	g := &r.groups[id]
	if r.depth >= jsontree.MaxDepth {
		return false
	}
	if !g.isRead {
		return true
	}
	r.budget -= int(r.tokens[g.last].start - r.tokens[g.first].start)
	return r.budget >= 0 && !g.holdsTool
}
