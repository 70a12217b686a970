package server

import (
	"strings"

	"go.lsp.dev/protocol"

	"tooldef/codeactions"
	"tooldef/internal/assist"
	"tooldef/internal/text"
)

func hover(c *client, f *file, params protocol.HoverParams) (*protocol.Hover, error) {
	// An editor that names no format takes only a bare string, which the protocol says is Markdown.
	const formats = "textDocument.hover.contentFormat"
	takesMarkup := c.has(formats)
	markup, kind := assist.Markdown, protocol.MarkupKindMarkdown
	if takesMarkup && !c.lists(formats, string(kind)) {
		markup, kind = assist.PlainText, protocol.MarkupKindPlainText
	}
	offset := f.offset(params.Position)
	content, span := markup.Hover(f.analysis.DocumentAt(offset), offset)
	if !c.linksRules {
		for _, d := range codeactions.FirstOfEachRule(f.findings, text.Span{Start: offset, End: offset}) {
			if content == "" {
				span = d.Span()
			}
			content = strings.TrimSpace(content + "\n\n" + markup.Rule(d.Rule))
		}
	}
	if content == "" {
		return nil, nil
	}
	result := &protocol.Hover{Contents: protocol.String(content), Range: new(f.rangeOf(span))}
	if takesMarkup {
		result.Contents = &protocol.MarkupContent{Kind: kind, Value: content}
	}
	return result, nil
}

func inlayHints(_ *client, f *file, params protocol.InlayHintParams) (hints []protocol.InlayHint, _ error) {
	for _, doc := range f.analysis.Documents {
		for _, hint := range assist.Hints(doc, f.span(params.Range)) {
			hints = append(hints, protocol.InlayHint{Position: f.position(hint.Offset), Label: protocol.String(hint.Label), PaddingLeft: new(true)})
		}
	}
	return hints, nil
}
