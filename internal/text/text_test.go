package text

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"
)

func drawText(t *rapid.T, most int) string {
	pieces := []string{"a", "é", "😀", "\n", "\r\n", "\r", strings.Repeat("x", 170)}
	return strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, most).Draw(t, "text"), "")
}

func TestIndexAgreesWithCountingByHand(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		src, encoding := drawText(t, 40), rapid.SampledFrom([]Encoding{UTF8, UTF16, UTF32}).Draw(t, "encoding")
		index, want := NewIndex(src, encoding), Position{}
		for offset, r := range src + "." {
			if isBoundary(src, offset) && offset%7 == 0 || offset == len(src) || r != 'x' && isBoundary(src, offset) {
				if got := index.Position(offset); got != want || index.Offset(want) != offset {
					t.Fatalf("offset %d is %v and back %d, want %v", offset, got, index.Offset(want), want)
				}
			}
			if r == '\n' || r == '\r' && !strings.HasPrefix(src[offset:], "\r\n") {
				want = Position{Line: want.Line + 1}
			} else {
				want.Column += map[Encoding]int{UTF8: len(string(r)), UTF16: utf16.RuneLen(r), UTF32: 1}[encoding]
			}
		}
	})
}

func TestIndexClamps(t *testing.T) {
	index := NewIndex("a😀\r\nb", UTF16)
	for position, want := range map[Position]int{{0, 2}: 1, {0, 99}: 5, {1, 99}: 8, {9, 0}: 8, {-1, 0}: 0} {
		if got := index.Offset(position); got != want {
			t.Errorf("%v is at %d, want %d", position, got, want)
		}
	}
	if got := NewFileIndex(BOM+"ab", UTF32).Position(4); got != (Position{0, 1}) {
		t.Errorf("the byte order mark has a column: %v", got)
	}
}

func drawEdits(t *rapid.T, src string) (edits []Edit) {
	offsets := rapid.SliceOfN(rapid.IntRange(0, len(src)), 0, 8).Draw(t, "offsets")
	slices.Sort(offsets)
	for pair := range slices.Chunk(offsets, 2) {
		edits = append(edits, Edit{Span{pair[0], pair[len(pair)-1]}, rapid.StringOfN(rapid.RuneFrom([]rune("XY")), 0, 3, -1).Draw(t, "new")})
	}
	return edits
}

func TestComposeGivesTheSameText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const original = "abcdefghijkl"
		current, composed := original, []Edit(nil)
		for range 3 {
			step := drawEdits(t, current)
			current = Apply(current, step)
			composed = Compose(composed, step, current)
			if Apply(original, composed) != current {
				t.Fatalf("%v gives %q, want %q", composed, Apply(original, composed), current)
			}
		}
	})
}

func TestTrimKeepsCharactersAndLineEndingsWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		src, replacement := strings.ReplaceAll(drawText(t, 4), "é", "è"), drawText(t, 4)
		edit := Edit{Span{0, len(src)}, replacement}.Trim(src)
		if Apply(src, []Edit{edit}) != replacement || !isBoundary(src, edit.Start) || !isBoundary(src, edit.End) {
			t.Fatalf("%q to %q is %+v", src, replacement, edit)
		}
	})
}

func TestTrimKeepsWordsWhole(t *testing.T) {
	for _, c := range []struct{ src, replacement, want string }{
		{`"int"`, `"integer"`, "integer"},
		{`{"get_order": 1}`, `{"set_order": 1}`, "set_order"},
		{`"a b"`, `"a_b"`, "a_b"},
		{`[10, 2]`, `[100, 2]`, "100"},
	} {
		if got := (Edit{Span{0, len(c.src)}, c.replacement}).Trim(c.src).NewText; got != c.want {
			t.Errorf("%s to %s writes %q, want %q", c.src, c.replacement, got, c.want)
		}
	}
}
