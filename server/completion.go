package server

import (
	"context"
	"fmt"

	"go.lsp.dev/protocol"

	"tooldef/internal/assist"
)

func (s *server) Completion(_ context.Context, params *protocol.CompletionParams) (protocol.CompletionResult, error) {
	f := s.file(params.TextDocument.URI)
	if f == nil {
		return protocol.CompletionItemSlice{}, nil
	}
	found := assist.Complete(f.Document, f.offset(params.Position), assist.CompletionOptions{
		Rules: f.Settings.Rules, Snippets: s.editor.can("textDocument.completion.completionItem.snippetSupport"),
	})
	var comma []protocol.TextEdit
	if found.Comma != nil {
		comma = []protocol.TextEdit{{Range: f.rangeOf(found.Comma.Span), NewText: found.Comma.NewText}}
	}
	kinds := [...]protocol.CompletionItemKind{
		assist.KeyItem: protocol.CompletionItemKindProperty, assist.ValueItem: protocol.CompletionItemKindValue,
		assist.NameItem: protocol.CompletionItemKindReference, assist.TemplateItem: protocol.CompletionItemKindSnippet,
	}
	items := make(protocol.CompletionItemSlice, len(found.Items))
	for i, item := range found.Items {
		items[i] = protocol.CompletionItem{
			Label: item.Label, Kind: kinds[item.Kind],
			SortText: protocol.NewOptional(fmt.Sprintf("%06d", i)), FilterText: protocol.NewOptional(item.Filter),
			TextEdit:            &protocol.TextEdit{Range: f.rangeOf(item.Edit.Span), NewText: item.Edit.NewText},
			AdditionalTextEdits: comma,
			InsertTextFormat:    protocol.InsertTextFormatPlainText, InsertTextMode: protocol.InsertTextModeAsIs,
		}
		if item.IsSnippet {
			items[i].InsertTextFormat, items[i].InsertTextMode = protocol.InsertTextFormatSnippet, protocol.InsertTextModeAdjustIndentation
		}
		if item.Detail != "" {
			items[i].Detail = protocol.NewOptional(item.Detail)
		}
		if item.Documentation != "" {
			// Neovim shows a bare string as Markdown.
			items[i].Documentation = &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: item.Documentation}
		}
	}
	return items, nil
}
