package syntax

// FirstBroken returns where source code first has a bracket or a string that is not closed, or a closer too many.
// It gives the start of the brackets around the fault. No other syntax error is noticed.
func (s Syntax) FirstBroken(source string) (offset int, isBroken bool) {
	if !s.IsSource() {
		return 0, false
	}
	c := lex(source, s)
	for _, g := range c.groups {
		if g.isBroken {
			return int(c.tokens[g.first].start), true
		}
	}
	return 0, false
}
