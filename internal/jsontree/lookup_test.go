package jsontree_test

import (
	"fmt"
	"strings"
	"testing"

	"tooldef/internal/jsontree"
)

func TestSmallAndLargeContainersAnswerAlike(t *testing.T) {
	for _, size := range []int{0, 100} {
		var members, elements strings.Builder
		for i := range size {
			fmt.Fprintf(&members, `"k%d": %d, `, i, i)
			fmt.Fprintf(&elements, `"k%d", `, i)
		}
		object := jsontree.Parse(`{"a": 1, ` + members.String() + `"\u0061": 2}`).Root()
		if got := object.Get("a").Raw(); got != "2" || object.Has("b") || object.Lists("a") {
			t.Errorf("among %d members, a is %q, or the object has b or lists a", size, got)
		}
		array := jsontree.Parse(`["a", 1, ` + elements.String() + `"a"]`).Root()
		if got := array.Entry("a").Index(); got != size+2 || array.Lists("") || array.Lists("1") || array.Has("a") {
			t.Errorf("among %d elements, a is at %d, or the array lists a number or has a key", size, got)
		}
	}
}
