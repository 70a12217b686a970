package server

import (
	"context"
	"strings"

	"go.lsp.dev/protocol"

	"tooldef/codeactions"
	"tooldef/internal/assist"
	"tooldef/internal/text"
)

func (s *server) Hover(_ context.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	f := s.assistedFile(params.TextDocument.URI)
	if f == nil {
		return nil, nil
	}
	// An editor that names no format takes only a bare string, which the protocol says is Markdown.
	const formats = "textDocument.hover.contentFormat"
	takesMarkup := s.editor.capabilities.Get(formats).Exists()
	markup, kind := assist.Markdown, protocol.MarkupKindMarkdown
	if takesMarkup && !s.editor.lists(formats, string(kind)) {
		markup, kind = assist.PlainText, protocol.MarkupKindPlainText
	}
	offset := f.offset(params.Position)
	content, span := markup.Hover(f.DocumentAt(offset), offset)
	if !s.editor.linksRules {
		for _, d := range codeactions.FirstOfEachRule(f.Diagnostics, text.Span{Start: offset, End: offset}) {
			if content == "" {
				span = d.Span()
			}
			content = strings.TrimSpace(content + "\n\n" + markup.Rule(d.Rule))
		}
	}
	if content == "" {
		return nil, nil
	}
	hover := &protocol.Hover{Contents: protocol.String(content), Range: new(f.rangeOf(span))}
	if takesMarkup {
		hover.Contents = &protocol.MarkupContent{Kind: kind, Value: content}
	}
	return hover, nil
}
