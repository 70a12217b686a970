package server

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"go.lsp.dev/uri"

	"tooldef/internal/testing/fakeeditor"
	"tooldef/internal/text"
)

// inspectable returns a server, and a way to read its copy of a document.
func inspectable() (fakeeditor.Server, func(id string) string) {
	s := new(server)
	return s.serve, func(id string) (source string) {
		s.locked(func() { source = s.documents.open[uri.URI(id)].text })
		return source
	}
}

func TestRandomEditsKeepTheTextsEqual(t *testing.T) {
	pieces := []string{"a", "bc", " ", "\t", "é", "日本", "😀", "\n", "\r\n", "\r", "\ufeff", `"`, strings.Repeat("long ", 40)}
	for seed, encoding := range []string{"utf-8", "utf-16", "utf-32"} {
		t.Run(encoding, func(t *testing.T) {
			random := rand.New(rand.NewPCG(uint64(seed), 1))
			serve, textOf := inspectable()
			e := fakeeditor.Start(t, serve, fakeeditor.Options{Capabilities: fakeeditor.Encoding(encoding)})
			e.Open("any.json", "")
			for round := range 3000 {
				source := e.Text("any.json")
				var changes []fakeeditor.Change
				// Changes move up the text, down it, or jump about.
				direction, at := random.IntN(3)-1, random.IntN(len(source)+1)
				for range 1 + random.IntN(6) {
					if direction == 0 {
						at = random.IntN(len(source) + 1)
					}
					change := fakeeditor.Change{Start: boundary(source, at+direction*random.IntN(12))}
					change.End = boundary(source, change.Start+random.IntN(2+len(source)/20))
					for range random.IntN(3) {
						change.Text += pieces[random.IntN(len(pieces))]
					}
					source, changes = source[:change.Start]+change.Text+source[change.End:], append(changes, change)
					at = change.Start + max(direction, 0)*len(change.Text)
				}
				e.Edit("any.json", changes...)
				e.Sync()
				if got := textOf(e.URI("any.json")); got != source {
					t.Fatalf("round %d, after %+v:\n got %q\nwant %q", round, changes, got, source)
				}
			}
		})
	}
}

// boundary moves an offset back to where an editor could put its cursor.
func boundary(source string, offset int) int {
	offset = min(max(offset, 0), len(source))
	for offset > 0 && offset < len(source) && (!utf8.RuneStart(source[offset]) || source[offset-1:offset+1] == "\r\n") {
		offset--
	}
	return offset
}

func TestEditsOutOfRangeAreClamped(t *testing.T) {
	at := func(line, column any) fakeeditor.Object { return fakeeditor.Object{"line": line, "character": column} }
	between := func(start, end fakeeditor.Object) any { return fakeeditor.Object{"start": start, "end": end} }
	serve, textOf := inspectable()
	e := fakeeditor.Start(t, serve, fakeeditor.Options{})
	for i, c := range []struct {
		span any
		want string
	}{
		{between(at(0, 99), at(0, 99)), "a😀X\r\ncd"},
		{between(at(1, 1), at(99, 0)), "a😀\r\ncX"},
		{between(at(0, 2), at(0, 2)), "aX😀\r\ncd"},
		{between(at(-1, -1), at(0, 1)), "X😀\r\ncd"},
		{between(at(1, 0), at(1, 1<<40)), "a😀\r\nX"},
		{between(at(1, 2), at(1, 1)), "a😀\r\ncX"},
		{nil, "X"},
	} {
		name := fmt.Sprint(i, ".json")
		e.Open(name, "a😀\r\ncd")
		params := e.Document(name)
		params["contentChanges"] = []any{nil, fakeeditor.Object{"range": c.span, "text": "X"}}
		e.Notify("textDocument/didChange", params)
		e.Sync()
		if got := textOf(e.URI(name)); got != c.want {
			t.Errorf("%v gave %q, want %q", c.span, got, c.want)
		}
	}
}

func TestABulkEditIsOneRun(t *testing.T) {
	b := buffer{text: "aaa\nbbb\nccc"}
	insert := func(line, column int, typed string) change {
		return change{start: text.Position{Line: line, Column: column}, end: text.Position{Line: line, Column: column}, text: typed}
	}
	for _, changes := range [][]change{
		{insert(2, 1, "x"), insert(0, 2, "\n"), insert(0, 1, "y")},
		{insert(0, 1, "y"), insert(0, 3, "\n"), insert(3, 1, "x")},
	} {
		if got := text.Apply(b.text, b.leadingRun(changes)); got != "aya\na\nbbb\ncxcc" {
			t.Errorf("the first run gave %q", got)
		}
	}
}
