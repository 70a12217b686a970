package fakeeditor

import (
	"strings"

	"github.com/tidwall/gjson"
)

type buffer struct {
	text    string
	version int
	// selected is the text of the first tab stop of the last snippet.
	selected string
}

// Change replaces the bytes from Start to End.
type Change struct {
	Start, End int
	Text       string
}

// Open opens a buffer at version 0, whatever is on disk.
func (e *Editor) Open(name, text string) {
	e.t.Helper()
	e.mu.Lock()
	e.buffers[e.URI(name)] = &buffer{text: text}
	delete(e.findings, e.URI(name))
	e.mu.Unlock()
	e.Notify("textDocument/didOpen", Object{"textDocument": Object{"uri": e.URI(name), "languageId": "json", "version": 0, "text": text}})
}

// Close closes a buffer without saving it.
func (e *Editor) Close(name string) {
	e.t.Helper()
	e.mu.Lock()
	delete(e.buffers, e.URI(name))
	e.mu.Unlock()
	e.Notify("textDocument/didClose", e.Document(name))
}

// Save writes a buffer to disk, and runs no hook.
func (e *Editor) Save(name string) {
	e.t.Helper()
	e.WriteFile(name, e.Text(name))
	e.Notify("textDocument/didSave", e.Document(name))
}

func (e *Editor) buffer(name string) buffer {
	e.mu.Lock()
	defer e.mu.Unlock()
	if b := e.buffers[e.URI(name)]; b != nil {
		return *b
	}
	return buffer{version: -1}
}

// Text returns a buffer's text.
func (e *Editor) Text(name string) string { return e.buffer(name).text }

// Selected returns the text that the last snippet left selected.
func (e *Editor) Selected(name string) string { return e.buffer(name).selected }

// Edit makes changes one after the other, and sends them as one new version.
func (e *Editor) Edit(name string, changes ...Change) {
	e.t.Helper()
	b := e.buffer(name)
	var events []Object
	for _, change := range changes {
		events = append(events, Object{"range": e.rangeIn(b.text, change.Start, change.End), "text": change.Text})
		b.text = b.text[:change.Start] + change.Text + b.text[change.End:]
	}
	e.commit(name, b, events)
}

func (e *Editor) commit(name string, b buffer, events []Object) {
	b.version++
	e.mu.Lock()
	e.buffers[e.URI(name)] = &b
	e.mu.Unlock()
	e.Notify("textDocument/didChange", Object{"textDocument": Object{"uri": e.URI(name), "version": b.version}, "contentChanges": events})
}

// Replace types over the first occurrence of a text.
func (e *Editor) Replace(name, old, replacement string) {
	e.t.Helper()
	start := e.Find(name, old)
	e.Edit(name, Change{start, start + len(old), replacement})
}

// Find returns the offset of the first occurrence of a text.
func (e *Editor) Find(name, part string) int {
	e.t.Helper()
	offset := strings.Index(e.Text(name), part)
	if offset < 0 {
		e.t.Fatalf("%q is not in %s:\n%s", part, name, e.Text(name))
	}
	return offset
}

// Document returns the params that name a document. Callers may add to them.
func (e *Editor) Document(name string) Object {
	return Object{"textDocument": Object{"uri": e.URI(name)}}
}

// At returns the params that name an offset in a document. Callers may add to them.
func (e *Editor) At(name string, offset int) Object {
	params := e.Document(name)
	params["position"] = e.positionIn(e.Text(name), offset)
	return params
}

// Range returns the range between two offsets.
func (e *Editor) Range(name string, start, end int) Object {
	return e.rangeIn(e.Text(name), start, end)
}

// TextIn returns the text of a buffer in a range from the server.
func (e *Editor) TextIn(name string, span gjson.Result) string {
	e.t.Helper()
	text := e.Text(name)
	start, end, err := e.spanIn(lines(text), span)
	e.must(err)
	return text[start:end]
}
