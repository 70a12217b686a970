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
			lineStart := all[edit.Get("range.start.line").Int()].start
			newText, b.selected = ExpandSnippet(snippet.Str, indentationOf(b.text[lineStart:start]))
		}
		result.WriteString(b.text[done:start] + newText)
		events = append(events, Object{"range": edit.Get("range").Value(), "text": newText})
		done = end
	}
	if len(events) > 0 {
		b.text = result.String() + b.text[done:]
		slices.Reverse(events)
		e.commit(name, b, events)
	}
	return nil
}

func indentationOf(line string) string {
	return strings.TrimSuffix(line, strings.TrimLeft(line, " \t"))
}

// ExpandSnippet does as VS Code does: it fills in tab stops, drops variables, and indents each later line.
// It also returns the text of the first tab stop.
func ExpandSnippet(snippet, indentation string) (text, selected string) {
	const (
		escaped = `\\([\\$}])`
		bare    = `\$\w+`                              // $1 or $NAME
		braced  = `\$\{(\w+)(?::((?:\\.|[^\\}])*))?\}` // ${1} or ${1:placeholder}
	)
	part := regexp.MustCompile(escaped + "|" + bare + "|" + braced)
	text = part.ReplaceAllStringFunc(snippet, func(match string) string {
		groups := part.FindStringSubmatch(match)
		escapedCharacter, tabStop := groups[1], groups[2]
		placeholder := regexp.MustCompile(escaped).ReplaceAllString(groups[3], "$1")
		if tabStop == "1" {
			selected = placeholder
		}
		return escapedCharacter + placeholder
	})
	return strings.ReplaceAll(text, "\n", "\n"+indentation), selected
}
