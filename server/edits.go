package server

import (
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"tooldef/internal/text"
)

// workspaceEdit wraps sorted, disjoint edits to a file.
func (s *server) workspaceEdit(f *file, edits []text.Edit) *protocol.WorkspaceEdit {
	return s.editOf(f.uri, f.version, f.textEdits(edits))
}

// editOf names the version where the editor can check it, so that the edits never land on another text.
func (s *server) editOf(id uri.URI, version int32, edits []protocol.TextEdit) *protocol.WorkspaceEdit {
	if !s.editor.can("workspace.workspaceEdit.documentChanges") {
		return &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{id: edits}}
	}
	elements := make([]protocol.TextDocumentEditElement, len(edits))
	for i := range edits {
		elements[i] = &edits[i]
	}
	return versionedEdit(id, version, elements...)
}

func versionedEdit(id uri.URI, version int32, edits ...protocol.TextDocumentEditElement) *protocol.WorkspaceEdit {
	target := protocol.OptionalVersionedTextDocumentIdentifier{
		TextDocumentIdentifier: protocol.TextDocumentIdentifier{URI: id},
		Version:                &version,
	}
	return &protocol.WorkspaceEdit{DocumentChanges: []protocol.DocumentChange{&protocol.TextDocumentEdit{TextDocument: target, Edits: edits}}}
}

// applyEdit asks the editor to make an edit. done is called later, without the lock.
func (s *server) applyEdit(edit *protocol.WorkspaceEdit, done func(isApplied bool)) {
	s.ask(func() error {
		result, err := s.client.ApplyEdit(s.life, &protocol.ApplyWorkspaceEditParams{Edit: *edit})
		done(err == nil && result != nil && result.Applied)
		return err
	})
}

// editWithCursor is workspaceEdit that also selects the cursor text, where the editor takes snippets.
func (s *server) editWithCursor(f *file, edits []text.Edit, cursor string) *protocol.WorkspaceEdit {
	if cursor != "" && s.editor.can("workspace.workspaceEdit.snippetEditSupport") && s.editor.can("workspace.workspaceEdit.documentChanges") {
		if snippet, ok := asSnippet(f.Source(), edits, cursor); ok {
			value := protocol.StringValue{Kind: "snippet", Value: snippet.NewText}
			return versionedEdit(f.uri, f.version, &protocol.SnippetTextEdit{Range: f.rangeOf(snippet.Span), Snippet: value})
		}
	}
	return s.workspaceEdit(f, edits)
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
