package syntax

import "strings"

func closerOf(opener byte) byte {
	switch opener {
	case '{':
		return '}'
	case '[':
		return ']'
	case '(':
		return ')'
	}
	return 0
}

// openGroup starts a group at the next token.
func (l *lexer) openGroup(opener byte) {
	l.groups = append(l.groups, group{first: int32(len(l.tokens)), parent: l.open, opener: opener})
	l.open = int32(len(l.groups) - 1)
	l.openCount[closerOf(opener)]++
}

// closeGroup reads a closing bracket. Groups that are still open inside its own are broken.
func (l *lexer) closeGroup(closer byte) {
	if l.openCount[closer] == 0 {
		l.strayCloser()
		return
	}
	for closerOf(l.groups[l.open].opener) != closer {
		l.abandonGroup()
	}
	closed := l.open
	g := &l.groups[closed]
	g.last, g.isClosed = int32(len(l.tokens)), true
	l.emit(tokenKind(closer), 1)
	l.open = g.parent
	l.openCount[closer]--
	if len(l.embeddings) > 0 {
		l.resumeEmbedding(closed)
	}
}

// abandonGroup ends the open group before the next token, with no closing bracket.
func (l *lexer) abandonGroup() {
	g := &l.groups[l.open]
	g.last = int32(len(l.tokens))
	if g.opener != 0 {
		g.isBroken, l.isUnbalanced = true, true
	}
	l.open = g.parent
	l.openCount[closerOf(g.opener)]--
}

// strayCloser reads a closing bracket that has no opening one. The group before it has probably ended too early.
func (l *lexer) strayCloser() {
	l.groups[l.open].isBroken, l.isUnbalanced = true, true
	l.groups[len(l.groups)-1].isBroken = true
	l.emit(otherToken, 1)
}

// distrustMisalignedGroups finds, in a file with a bracket too many or too few, the groups that may have taken
// another's closer. Those that fill whole lines end as they begin, and others end where their line does.
func (l *lexer) distrustMisalignedGroups() {
	indents := make([]int32, len(l.tokens)) // of each token's line
	for i := 1; i < len(l.tokens); i++ {
		indents[i] = indents[i-1]
		if l.tokens[i].startsLine {
			indents[i] = int32(l.indentBefore(int(l.tokens[i].start)))
		}
	}
	for i := range l.groups {
		g := &l.groups[i]
		if !g.isClosed {
			continue
		}
		startsOnNewLine, endsOnNewLine := l.tokens[g.first+1].startsLine, l.tokens[g.last].startsLine
		isMisaligned := endsOnNewLine && indents[g.first] != indents[g.last]
		// A group that shares a line with a broken parent cannot be told from it by the layout.
		parent := &l.groups[g.parent]
		isInBrokenLine := parent.isBroken && parent.opener != 0 && !l.tokens[parent.first+1].startsLine
		if isMisaligned || startsOnNewLine != endsOnNewLine || isInBrokenLine {
			g.isBroken = true
		}
	}
}

// indentBefore counts the blanks before an offset.
func (l *lexer) indentBefore(offset int) int {
	return offset - len(strings.TrimRight(l.source[:offset], " \t"))
}
