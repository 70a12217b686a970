// Package assist helps to write tools: completion, hover, navigation and rename.
// It works in byte offsets on a document that may be half typed, and knows nothing of the protocol.
package assist

import (
	"cmp"
	"slices"
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsontree"
	"tooldef/internal/text"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

// ItemKind is what an item inserts.
type ItemKind uint8

// The kinds of item.
const (
	KeyItem      ItemKind = iota
	ValueItem             // a fixed value, such as a type name
	NameItem              // a name that the file declares
	TemplateItem          // a whole tool or parameter
)

// Item is one completion. Its texts are plain, not Markdown.
type Item struct {
	Label         string
	Kind          ItemKind
	Detail        string
	Documentation string
	// Filter is what the editor matches against the text from the start of Edit to the cursor.
	Filter string
	Edit   text.Edit
	// IsSnippet says that Edit is in snippet syntax, with its later lines indented from the first.
	IsSnippet bool
}

// Completions is all that can be typed at one place.
type Completions struct {
	// Items has the likeliest first.
	Items []Item
	// Comma, if set, goes with every item: it adds the comma that the previous neighbour lacks.
	Comma *text.Edit
}

// CompletionOptions is what completion needs to know of the settings and the editor.
type CompletionOptions struct {
	Rules    diagnostics.Options
	Snippets bool
}

// suggestion is an item before it is fitted to the cursor. In a key's place, its value is Named.
type suggestion struct {
	label, detail, documentation string
	kind                         ItemKind
	value                        jsonedit.Value
	// unportable marks what the portable group would flag at once.
	unportable bool
}

// completer gathers the suggestions for one cursor.
type completer struct {
	cursor
	doc         *tooldoc.Document
	options     CompletionOptions
	suggestions []suggestion
}

// Complete returns what can be typed at an offset.
func Complete(doc *tooldoc.Document, offset int, options CompletionOptions) Completions {
	at, ok := cursorAt(doc.Tree, offset)
	if !ok || doc.Unrelated {
		return Completions{}
	}
	c := completer{cursor: at, doc: doc, options: options}
	c.suggest()
	return c.fit()
}

func (c *completer) suggest() {
	tool := schemaOwner(c.doc, c.container)
	switch {
	case tool != nil && c.suggestInSchema(tool):
	case c.isKey:
		c.suggestKeys()
	default:
		c.suggestValues()
	}
}

func (c *completer) add(s suggestion) { c.suggestions = append(c.suggestions, s) }

func (c *completer) addKey(key string, value jsonedit.Value, documentation string) {
	c.add(suggestion{label: key, kind: KeyItem, value: value.Named(key), documentation: documentation})
}

func (c *completer) addString(kind ItemKind, value, detail string) {
	c.add(suggestion{label: value, kind: kind, value: jsonedit.String(value), detail: detail})
}

// fit writes each suggestion with the quotes, commas and indentation that the place needs.
func (c *completer) fit() (result Completions) {
	if len(c.suggestions) == 0 {
		return result
	}
	style, hasValue, indent := c.style(), c.hasValue(), c.indent()
	before, after := c.textBefore(style), c.textAfter(style)
	if end := c.previous.Span().End; c.lacksCommaBefore() && end < c.span.Start {
		result.Comma = &text.Edit{Span: text.Span{Start: end, End: end}, NewText: ","}
	}
	slices.SortStableFunc(c.suggestions, func(a, b suggestion) int { return rank(a) - rank(b) })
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

// spaceOf returns what a file puts behind a colon or a comma.
func spaceOf(style jsonedit.Style) string { return strings.TrimPrefix(style.Colon, ":") }

func rank(s suggestion) int {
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
	if inside, ok := strings.CutSuffix(template, `"`); ok && c.isClosed && !strings.Contains(template, holeStart) {
		// Neovim replaces no text behind the cursor, so a closing quote that fits stays where it is.
		template = inside
		item.Edit.End--
	}
	needsSnippet := strings.Contains(template, holeStart) || strings.ContainsAny(template, "\r\n")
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
