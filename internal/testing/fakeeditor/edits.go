package fakeeditor

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// ApplyEdit applies a WorkspaceEdit to the open buffers.
func (e *Editor) ApplyEdit(edit gjson.Result) {
	e.t.Helper()
	e.must(e.TryEdit(edit))
}

// TryEdit is ApplyEdit that returns why it refuses an edit.
func (e *Editor) TryEdit(edit gjson.Result) error {
	for id, edits := range edit.Get("changes").Map() {
		if err := e.tryTextEdits(id, edits); err != nil {
			return err
		}
	}
	for _, change := range edit.Get("documentChanges").Array() {
		id, version := change.Get("textDocument.uri").Str, change.Get("textDocument.version")
		if version.Type == gjson.Number && int(version.Int()) != e.buffer(id).version {
			return fmt.Errorf("the edit is for version %s of %s", version.Raw, id)
		}
		if err := e.tryTextEdits(id, change.Get("edits")); err != nil {
			return err
		}
	}
	return nil
}

// ApplyTextEdits applies a list of text edits to a buffer.
func (e *Editor) ApplyTextEdits(name string, edits gjson.Result) {
	e.t.Helper()
	e.must(e.tryTextEdits(name, edits))
}

func (e *Editor) tryTextEdits(name string, edits gjson.Result) error {
	b := e.buffer(name)
	if b.version < 0 {
		return fmt.Errorf("%s is not open under that spelling", name)
	}
	all := lines(b.text)
	var result strings.Builder
	var events []Object
	done := 0
	for _, edit := range edits.Array() {
		start, end, err := e.spanIn(all, edit.Get("range"))
		if err != nil {
			return err
		}
		if start < done {
			return errors.New("the edits overlap, or are out of order")
		}
		newText := edit.Get("newText").Str
		if snippet := edit.Get("snippet.value"); snippet.Exists() {
			before := b.text[all[edit.Get("range.start.line").Int()].start:start]
			newText, b.selected = ExpandSnippet(snippet.Str, before[:len(before)-len(strings.TrimLeft(before, " \t"))])
		}
		result.WriteString(b.text[done:start] + newText)
		events, done = append(events, Object{"range": edit.Get("range").Value(), "text": newText}), end
	}
	if len(events) > 0 {
		b.text = result.String() + b.text[done:]
		slices.Reverse(events)
		e.commit(name, b, events)
	}
	return nil
}

// ExpandSnippet does as VS Code does: it fills in tab stops, drops variables, and indents each later line.
// It also returns the text of the first tab stop.
func ExpandSnippet(snippet, indentation string) (text, selected string) {
	const escaped = `\\([\\$}])`
	part := regexp.MustCompile(escaped + `|\$\w+|\$\{(\w+)(?::((?:\\.|[^\\}])*))?\}`)
	text = part.ReplaceAllStringFunc(snippet, func(match string) string {
		groups := part.FindStringSubmatch(match)
		placeholder := regexp.MustCompile(escaped).ReplaceAllString(groups[3], "$1")
		if groups[2] == "1" {
			selected = placeholder
		}
		return groups[1] + placeholder
	})
	return strings.ReplaceAll(text, "\n", "\n"+indentation), selected
}
