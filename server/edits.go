package server

import (
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"tooldef/codeactions"
	"tooldef/internal/text"
)

// fileEdit is sorted, disjoint edits to one file.
type fileEdit struct {
	uri     uri.URI
	version *int32 // nil for a file that is not open
	edits   []protocol.TextEdit
}

func (doc *document) fileEdit(edits []text.Edit) fileEdit {
	return fileEdit{doc.uri, new(doc.version), positions{doc.indexed()}.textEdits(edits)}
}

// editFor returns the edit that makes a change to a file and to the ignore entries that depend on it, or nil for no change.
func (s *server) editFor(f *file, change codeactions.Change) *protocol.WorkspaceEdit {
	if len(change.Edits) == 0 {
		return nil
	}
	takesSnippets := s.client.can("workspace.workspaceEdit.snippetEditSupport") && s.client.can("workspace.workspaceEdit.documentChanges")
	if change.Cursor != "" && takesSnippets {
		if snippet, ok := asSnippet(f.text, change.Edits, change.Cursor); ok {
			value := protocol.StringValue{Kind: "snippet", Value: snippet.NewText}
			edit := documentEdit(f.uri, new(f.version), &protocol.SnippetTextEdit{Range: f.rangeOf(snippet.Span), Snippet: value})
			return &protocol.WorkspaceEdit{DocumentChanges: []protocol.DocumentChange{edit}}
		}
	}
	files := []fileEdit{f.fileEdit(change.Edits)}
	if ignores := s.carryIgnores(f, change.Edits); len(ignores.edits) > 0 {
		files = append(files, ignores)
	}
	return s.client.workspaceEdit(files...)
}

// workspaceEdit names the versions where the editor can check them, so that the edits never land on another text.
func (c *capabilities) workspaceEdit(files ...fileEdit) *protocol.WorkspaceEdit {
	if !c.can("workspace.workspaceEdit.documentChanges") {
		changes := map[uri.URI][]protocol.TextEdit{}
		for _, file := range files {
			changes[file.uri] = file.edits
		}
		return &protocol.WorkspaceEdit{Changes: changes}
	}
	var changes []protocol.DocumentChange
	for _, file := range files {
		elements := make([]protocol.TextDocumentEditElement, len(file.edits))
		for i := range file.edits {
			elements[i] = &file.edits[i]
		}
		changes = append(changes, documentEdit(file.uri, file.version, elements...))
	}
	return &protocol.WorkspaceEdit{DocumentChanges: changes}
}

func documentEdit(id uri.URI, version *int32, edits ...protocol.TextDocumentEditElement) *protocol.TextDocumentEdit {
	target := protocol.OptionalVersionedTextDocumentIdentifier{TextDocumentIdentifier: protocol.TextDocumentIdentifier{URI: id}, Version: version}
	return &protocol.TextDocumentEdit{TextDocument: target, Edits: edits}
}

// asSnippet joins edits into one, with a tab stop on the last cursor text that they insert.
//
// VS Code adds the indentation that stands before a snippet to each of its lines, and does so to every edit
// that comes with it. One edit that starts at the margin has none before it, so it is right in any editor.
func asSnippet(source string, edits []text.Edit, cursor string) (snippet text.Edit, ok bool) {
	var joined strings.Builder
	stop := -1
	for i, edit := range edits {
		if i == 0 {
			snippet.Span = text.Span{Start: edit.Start, End: edit.Start}
		}
		joined.WriteString(source[snippet.End:edit.Start])
		if at := strings.LastIndex(edit.NewText, cursor); at >= 0 {
			stop = joined.Len() + at
		}
		joined.WriteString(edit.NewText)
		snippet.End = edit.End
	}
	if stop < 0 {
		return snippet, false
	}
	before, after := joined.String()[:stop], joined.String()[stop+len(cursor):]
	if strings.ContainsAny(joined.String(), "\r\n") {
		margin := strings.LastIndexAny(source[:snippet.Start], "\r\n") + 1
		before, snippet.Start = source[margin:snippet.Start]+before, margin
	}
	escape := strings.NewReplacer(`\`, `\\`, `$`, `\$`, `}`, `\}`).Replace
	snippet.NewText = escape(before) + "${1:" + escape(cursor) + "}" + escape(after)
	return snippet, true
}
