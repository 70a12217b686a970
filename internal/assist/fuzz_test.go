package assist_test

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"tooldef/codeactions"
	"tooldef/internal/assist"
	"tooldef/internal/config"
	"tooldef/internal/engine"
	"tooldef/internal/shape"
	"tooldef/internal/testing/promises"
	"tooldef/internal/testing/sample"
	"tooldef/internal/text"
)

// FuzzRequests makes every request at a few positions of a text, before and after a keystroke there.
func FuzzRequests(f *testing.F) {
	for i, source := range []string{"", "[{}]", shop, gemini(sample.WithParameter(`{"type": "STRING", "nullable": true}`)), sample.AsStrict(sample.AsResponses(sample.WithParameter(`{"enum": [1]}`)))} {
		f.Add(source, uint64(i), "fresh")
	}
	for i := range uint64(60) {
		g := promises.Generator{Chooser: rand.New(rand.NewPCG(i, 0)), Faulty: i%2 == 0}
		f.Add(g.File(shape.All[i/2%6]), i, `a"$\`[:1+i%4])
	}
	f.Fuzz(func(t *testing.T, source string, seed uint64, name string) {
		random := rand.New(rand.NewPCG(seed, 0))
		for range 3 {
			offset := random.IntN(len(source) + 1)
			for offset > 0 && offset < len(source) && !utf8.RuneStart(source[offset]) {
				offset--
			}
			checkRequests(t, source, offset, strings.ToValidUTF8(name, ""))
			typed := []string{`"`, `""`, ",", ", ", "{}", ": ", "\n", "t"}[random.IntN(8)]
			checkRequests(t, source[:offset]+typed+source[offset:], offset+1, "fresh")
		}
	})
}

func checkRequests(t *testing.T, source string, offset int, name string) {
	doc := read(source)
	isValid := len(doc.Tree.Errors) == 0
	inRange := func(what string, spans ...text.Span) {
		end := 0
		for _, span := range spans {
			if span.Start < end || span.End < span.Start || span.End > len(source) ||
				utf8.ValidString(source) && !utf8.ValidString(source[span.Start:span.End]) {
				t.Fatalf("%s at %d has the span %v in %q", what, offset, span, source)
			}
			end = span.End
		}
	}
	keepsJSON := func(what string, edits []text.Edit) {
		spans := make([]text.Span, len(edits))
		for i, edit := range edits {
			spans[i] = edit.Span
		}
		inRange(what, spans...)
		if after := text.Apply(source, edits); isValid && !json.Valid([]byte(strings.TrimPrefix(after, text.BOM))) {
			t.Fatalf("%s at %d turns %q into %q", what, offset, source, after)
		}
	}

	plain, snippets := assist.Complete(doc, offset, assist.CompletionOptions{}), assist.Complete(doc, offset,
		assist.CompletionOptions{Snippets: true})
	for i, item := range plain.Items {
		inRange(item.Label, item.Edit.Span)
		if plain.Comma != nil {
			inRange("the comma", plain.Comma.Span, item.Edit.Span)
		}
		if item.Edit.Start > offset || item.Edit.End < offset || strings.ContainsAny(source[item.Edit.Start:item.Edit.End], "\r\n") ||
			!utf8.ValidString(item.Edit.NewText) {
			t.Fatalf("%+v is no item for %d in %q", item, offset, source)
		}
		got, want := accept(source, snippets, snippets.Items[i]), accept(source, plain, item)
		if got != want && !strings.Contains(source, "\r") || isValid && !json.Valid([]byte(strings.TrimPrefix(want, text.BOM))) {
			t.Fatalf("%s at %d turns %q into %q, and as a snippet into %q", item.Label, offset, source, want, got)
		}
	}

	_, hovered := assist.Markdown.Hover(doc, offset)
	declared, _ := assist.Definition(doc, offset)
	prepared, _, _ := assist.PrepareRename(doc, offset)
	inRange("hover", hovered)
	inRange("definition", declared)
	inRange("prepare", prepared)
	inRange("references", assist.References(doc, offset, true)...)
	for _, hint := range assist.Hints(doc, text.Span{End: len(source)}) {
		inRange("hint", text.Span{Start: hint.Offset, End: hint.Offset})
	}
	for symbols := assist.Outline(doc); len(symbols) > 0; symbols = append(symbols[1:], symbols[0].Children...) {
		inRange("symbol", symbols[0].Span)
		if !symbols[0].Span.Covers(symbols[0].NameSpan) || strings.TrimSpace(symbols[0].Name) == "" {
			t.Fatalf("%+v in %q", symbols[0], source)
		}
	}

	edits, _ := assist.Rename(doc, offset, name)
	keepsJSON("rename", edits)
	isRefactoring := func(kind codeactions.Kind) bool { return kind.Is(codeactions.Refactor) }
	for _, action := range codeactions.Menu(engine.Analyze(source, config.Settings{}), text.Span{Start: offset, End: offset}, isRefactoring) {
		change, _ := action.Apply()
		keepsJSON(action.Title, change.Edits)
	}
}
