package schemadiff

import (
	"iter"
	"strconv"
)

func (c *comparison) compareArrays(at *location) {
	before, after := at.pair.before, at.pair.after
	switch {
	case after.hasUniqueItems() && !before.hasUniqueItems():
		c.classify(at, difference{message: "Its elements must now all differ.", direction: narrows, candidates: before.arraysWithRepeat()})
	case before.hasUniqueItems() && !after.hasUniqueItems():
		c.classify(at, difference{message: "Its elements need no longer differ.", direction: widens, candidates: after.arraysWithRepeat()})
	}

	writer, _ := writerAndReader(c.role, before, after)
	tupleLength := max(before.tupleLength(), after.tupleLength())
	for index := 0; index <= tupleLength && writer.mayHaveElement(index) && !c.budget.isSpent(); index++ {
		wrap := func(value string) string { return writer.arrayWith(index+1, map[int]string{index: value}) }
		element := at.child(before.element(index), after.element(index), wrap)
		if index < tupleLength {
			element.path += "[" + strconv.Itoa(index) + "]"
		} else {
			element.path = shortenPath(element.path + "[]")
		}
		c.enqueue(element, writer)
	}
}

func (v *variant) mayHaveElement(index int) bool {
	return v.upper.value == nil || v.upper.written.Float() > float64(index)
}

func (v *variant) arraysWithRepeat() iter.Seq[string] {
	return func(yield func(string) bool) {
		first := v.element(0).validSample()
		yield(v.arrayWith(2, map[int]string{0: first, 1: first}))
	}
}
