package report

import (
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"pgregory.net/rapid"

	"tooldef/internal/text"
)

func TestDiff(t *testing.T) {
	source := "1\r\n2\r\n3\r\n4\r\n5\r\n6"
	got := string(Diff("a b", source, []text.Edit{{Span: text.Span{Start: 13, End: 16}}}, Palette{}))
	want := "--- ./a b\t\n+++ ./a b\t\n@@ -2,5 +2,4 @@\n 2\r\n 3\r\n 4\r\n-5\r\n-6\n\\ No newline at end of file\n+5\n\\ No newline at end of file\n"
	if got != want {
		t.Errorf("got %q", got)
	}
}

func TestHunksLeadToTheEditedText(t *testing.T) {
	lines := func(most int) *rapid.Generator[string] {
		return rapid.StringOfN(rapid.RuneFrom([]rune("ab\n\n")), 0, most, -1)
	}
	rapid.Check(t, func(t *rapid.T) {
		source := lines(60).Draw(t, "source") + strings.Repeat("c\n", rapid.IntRange(0, 12).Draw(t, "gap")) + lines(20).Draw(t, "end")
		offsets := rapid.SliceOfN(rapid.IntRange(0, len(source)), 2, 12).Draw(t, "offsets")
		slices.Sort(offsets)
		var edits []text.Edit
		for pair := range slices.Chunk(offsets, 2) {
			edits = append(edits, text.Edit{Span: text.Span{Start: pair[0], End: pair[len(pair)-1]}, NewText: lines(4).Draw(t, "new")})
		}
		old, done := slices.Collect(strings.Lines(source)), 0
		var patched []string
		for _, hunk := range hunks(source, edits) {
			patched, done = append(patched, old[done:hunk.FromLine-1]...), hunk.FromLine-1
			if hunk.ToLine != len(patched)+1 {
				t.Fatalf("a hunk lands on line %d, and says %d", len(patched)+1, hunk.ToLine)
			}
			for _, line := range hunk.Lines {
				if line.Kind != udiff.Insert {
					done++
					if old[done-1] != line.Content {
						t.Fatalf("line %d is not %q", done, line.Content)
					}
				}
				if line.Kind != udiff.Delete {
					patched = append(patched, line.Content)
				}
			}
		}
		if got, want := append(patched, old[done:]...), slices.Collect(strings.Lines(text.Apply(source, edits))); !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}
