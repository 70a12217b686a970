package server

import (
	"fmt"

	"go.lsp.dev/protocol"

	"tooldef/internal/assist"
)

func completion(c *client, f *file, params protocol.CompletionParams) (protocol.CompletionResult, error) {
	offset := f.offset(params.Position)
	found := assist.Complete(f.analysis.DocumentAt(offset), offset, assist.CompletionOptions{
		Rules: f.analysis.Settings.Rules, Snippets: c.can("textDocument.completion.completionItem.snippetSupport"),
	})
	var comma []protocol.TextEdit
	if found.Comma != nil {
		comma = []protocol.TextEdit{{Range: f.rangeOf(found.Comma.Span), NewText: found.Comma.NewText}}
	}
	kinds := [...]protocol.CompletionItemKind{
		assist.KeyItem: protocol.CompletionItemKindProperty, assist.ValueItem: protocol.CompletionItemKindValue,
		assist.NameItem: protocol.CompletionItemKindReference, assist.TemplateItem: protocol.CompletionItemKindSnippet,
	}
	takesMarkup := c.has("textDocument.completion.completionItem.documentationFormat")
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
		if item.Documentation != "" && takesMarkup { // Neovim shows a bare string as Markdown
			items[i].Documentation = &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: item.Documentation}
		} else if item.Documentation != "" {
			items[i].Documentation = protocol.String(item.Documentation)
		}
	}
	return items, nil
}
