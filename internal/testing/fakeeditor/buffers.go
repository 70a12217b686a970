package fakeeditor

import (
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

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

func (e *Editor) rangeIn(text string, start, end int) Object {
	return Object{"start": e.positionIn(text, start), "end": e.positionIn(text, end)}
}

func (e *Editor) positionIn(text string, offset int) Object {
	before := text[:offset]
	column := 0
	for _, r := range before[strings.LastIndexAny(before, "\r\n")+1:] {
		column += e.width(r)
	}
	return Object{"line": strings.Count(before, "\n") + strings.Count(before, "\r") - strings.Count(before, "\r\n"), "character": column}
}

func (e *Editor) width(r rune) int {
	switch e.encoding {
	case "utf-8":
		return utf8.RuneLen(r)
	case "utf-32":
		return 1
	}
	return utf16.RuneLen(r)
}

type line struct {
	start int
	text  string // without its ending
}

func lines(text string) (all []line) {
	for start := 0; ; start++ {
		length := strings.IndexAny(text[start:], "\r\n")
		if length < 0 {
			return append(all, line{start, text[start:]})
		}
		all = append(all, line{start, text[start : start+length]})
		start += length
		if strings.HasPrefix(text[start:], "\r\n") {
			start++
		}
	}
}

func (e *Editor) spanIn(all []line, span gjson.Result) (start, end int, err error) {
	start, end = e.offsetIn(all, span.Get("start")), e.offsetIn(all, span.Get("end"))
	if start < 0 || end < start {
		return 0, 0, fmt.Errorf("the range %s is not in the text", span.Raw)
	}
	return start, end, nil
}

// offsetIn is stricter than real editors: it returns -1 for a position that is not exactly in the text.
func (e *Editor) offsetIn(all []line, position gjson.Result) int {
	number, column := int(position.Get("line").Int()), int(position.Get("character").Int())
	if !position.Exists() || number >= len(all) {
		return -1
	}
	for offset, r := range all[number].text + "\n" {
		if column == 0 {
			return all[number].start + offset
		}
		column -= e.width(r)
	}
	return -1
}
