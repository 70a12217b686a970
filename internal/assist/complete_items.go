package assist

import (
	"cmp"
	"slices"
	"strings"

	"tooldef/internal/jsonedit"
	"tooldef/internal/jsontree"
	"tooldef/internal/text"
	"tooldef/internal/wording"
)

// items writes each suggestion with the quotes, commas and indentation that the place needs.
func (c *completer) items() (result Completions) {
	if len(c.suggestions) == 0 {
		return result
	}
	style, hasValue, indent := c.style(), c.hasValue(), c.indent()
	before, after := c.textBefore(style), c.textAfter(style)
	if end := c.previous.Span().End; c.lacksCommaBefore() && end < c.span.Start {
		result.Comma = &text.Edit{Span: text.Span{Start: end, End: end}, NewText: ","}
	}
	slices.SortStableFunc(c.suggestions, func(a, b suggestion) int { return a.rank() - b.rank() })
	result.Items = make([]Item, 0, len(c.suggestions))
	for _, s := range c.suggestions {
		var template string
		switch {
		case hasValue && s.kind == TemplateItem:
			continue
		case hasValue:
			template = jsontree.Quote(s.label)
		case c.isKey:
			template = jsonedit.FormatMember(s.value, style)
		default:
			template = jsonedit.Format(s.value, style)
		}
		result.Items = append(result.Items, c.item(s, before+template+after, style.Newline, indent))
	}
	return result
}

// textBefore is the space or comma that an item needs where it touches what precedes it.
func (c *completer) textBefore(style jsonedit.Style) string {
	switch {
	case c.span.Len() == 0 && strings.HasSuffix(c.source[:c.span.Start], ":"):
		return spaceOf(style)
	case c.lacksCommaBefore() && c.previous.Span().End == c.span.Start:
		return ","
	}
	return ""
}

// textAfter is the comma that an item needs before the next child.
func (c *completer) textAfter(style jsonedit.Style) string {
	switch {
	case !c.lacksCommaAfter():
		return ""
	case c.source[c.span.End] == c.next():
		return "," + spaceOf(style)
	}
	return ","
}

// spaceOf returns what a file puts after a colon or a comma.
func spaceOf(style jsonedit.Style) string { return strings.TrimPrefix(style.Colon, ":") }

func (s suggestion) rank() int {
	if s.unportable {
		return 1
	}
	return 0
}

func (c *completer) item(s suggestion, template, newline, indent string) Item {
	item := Item{Label: wording.Printable(s.label), Kind: s.kind, Detail: s.detail, Documentation: s.documentation, Filter: s.label}
	if s.unportable {
		item.Detail = "outside the portable subset"
	}
	if c.isQuoted() {
		item.Filter = `"` + s.label
	}
	item.Edit.Span = c.span
	if inside, ok := strings.CutSuffix(template, `"`); ok && c.isClosed && !strings.Contains(template, placeholderStart) {
		// Neovim replaces no text after the cursor, so a closing quote that fits stays where it is.
		template = inside
		item.Edit.End--
	}
	needsSnippet := strings.Contains(template, placeholderStart) || strings.ContainsAny(template, "\r\n")
	item.IsSnippet = c.options.Snippets && needsSnippet
	switch {
	case item.IsSnippet:
		item.Edit.NewText = snippet(template)
	case newline != "":
		item.Edit.NewText = strings.ReplaceAll(plainText(template), newline, newline+indent)
	default:
		item.Edit.NewText = plainText(template)
	}
	return item
}

// isAloneInFile reports whether the file holds nothing but what is being typed, and perhaps the brackets around it.
func (c *completer) isAloneInFile() bool {
	root := c.doc.Tree.Root()
	isOnlyChild := c.container == root && root.First() == c.node && !c.node.Next().Exists()
	return !c.container.Exists() || isOnlyChild
}

// style follows the file where the cursor has a line of its own or the file has no layout yet,
// and stays on one line among neighbours.
func (c *completer) style() jsonedit.Style {
	style := jsonedit.StyleOf(c.doc.Tree)
	start := c.span.Start
	if c.node.Exists() {
		start = c.node.FullSpan().Start
	}
	before := strings.TrimRight(c.source[:start], " \t")
	startsLine := strings.HasSuffix(before, "\n") || strings.HasSuffix(before, "\r")
	if !startsLine && !c.isAloneInFile() {
		style.Newline = ""
		return style
	}
	if style.Newline == "" {
		style.Newline, style.Indent = "\n", cmp.Or(c.indent(), style.Indent)
		if strings.Contains(c.source, "\r\n") {
			style.Newline = "\r\n"
		}
	}
	if c.isAloneInFile() && c.indent() == "" && c.options.Snippets {
		style.Indent = "\t" // in a snippet, this stands for the editor's own indentation
	}
	return style
}
