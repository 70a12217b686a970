package server

import (
	"context"
	"fmt"

	"go.lsp.dev/protocol"

	"tooldef/internal/assist"
)

func (s *server) Completion(_ context.Context, params *protocol.CompletionParams) (protocol.CompletionResult, error) {
	f := s.assistedFile(params.TextDocument.URI)
	if f == nil {
		return protocol.CompletionItemSlice{}, nil
	}
	offset := f.offset(params.Position)
	found := assist.Complete(f.DocumentAt(offset), offset, assist.CompletionOptions{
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
			items[i].Documentation = s.editor.documentation(item.Documentation)
		}
	}
	return items, nil
}

// documentation marks a text as plain wherever the editor allows, since Neovim shows a bare string as Markdown.
func (e *editor) documentation(plain string) protocol.InlayHintTooltip {
	if !e.capabilities.Get("textDocument.completion.completionItem.documentationFormat").Exists() {
		return protocol.String(plain)
	}
	return &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: plain}
}
