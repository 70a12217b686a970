// Package assist helps to write tools: completion, hover, navigation and rename.
// It works in byte offsets on a document that may be half typed, and knows nothing of the protocol.
package assist

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/text"
	"tooldef/internal/tooldoc"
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

// suggestion is an item before it is written for the cursor's place. In a key's place, its value is Named.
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
	switch s := schemaAround(doc, c.container); {
	case s != nil:
		c.suggestInSchema(s)
	case c.isKey:
		c.suggestKeys()
	default:
		c.suggestValues()
	}
	return c.items()
}

func (c *completer) add(s suggestion) { c.suggestions = append(c.suggestions, s) }

func (c *completer) addKey(key string, value jsonedit.Value, documentation string) {
	c.add(suggestion{label: key, kind: KeyItem, value: value.Named(key), documentation: documentation})
}

func (c *completer) addString(kind ItemKind, value, detail string) {
	c.add(suggestion{label: value, kind: kind, value: jsonedit.String(value), detail: detail})
}
