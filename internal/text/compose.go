package text

// Compose joins two rounds of edits into one against the original text.
// second was made against the outcome of first, and result is the text after both.
func Compose(first, second []Edit, result string) []Edit {
	composed := make([]Edit, 0, len(first)+len(second))
	c := composer{first: first, second: second}
	for c.hasMore() {
		start := c.nextStart()
		original, changed := Span{Start: start - c.firstGrowth}, Span{Start: start + c.secondGrowth}
		end := start
		for c.hasMore() && c.nextStart() <= end { // edits that touch become one
			end = max(end, c.take())
		}
		original.End, changed.End = end-c.firstGrowth, end+c.secondGrowth
		composed = append(composed, Edit{Span: original, NewText: result[changed.Start:changed.End]})
	}
	return composed
}

// composer goes through both rounds in text order. Its offsets are in the text between them, where they can be compared.
type composer struct {
	// first and second hold the edits that are not yet taken.
	first, second []Edit
	// firstGrowth and secondGrowth are the bytes that the taken edits of each round have added.
	firstGrowth, secondGrowth int
}

func (c *composer) hasMore() bool { return len(c.first) > 0 || len(c.second) > 0 }

func (c *composer) nextIsFromFirst() bool {
	if len(c.first) == 0 || len(c.second) == 0 {
		return len(c.first) > 0
	}
	return c.first[0].Start+c.firstGrowth <= c.second[0].Start
}

func (c *composer) nextStart() int {
	if c.nextIsFromFirst() {
		return c.first[0].Start + c.firstGrowth
	}
	return c.second[0].Start
}

// take moves past the next edit, and returns where it ends.
func (c *composer) take() (end int) {
	if c.nextIsFromFirst() {
		end = c.nextStart() + len(c.first[0].NewText)
		c.firstGrowth += c.first[0].growth()
		c.first = c.first[1:]
		return end
	}
	end = c.second[0].End
	c.secondGrowth += c.second[0].growth()
	c.second = c.second[1:]
	return end
}
