package assist

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/text"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

// SymbolKind is what an entry of the outline stands for.
type SymbolKind uint8

// The kinds of symbol.
const (
	ToolSymbol SymbolKind = iota
	ParameterSymbol
	DefinitionSymbol
)

// Symbol is one entry of the outline. Its Name is never blank, and its Span covers its NameSpan.
type Symbol struct {
	Name, Detail   string
	Kind           SymbolKind
	Span, NameSpan text.Span
	Children       []Symbol
}

// Outline lists the tools, each with its parameters and definitions.
func Outline(doc *tooldoc.Document) []Symbol {
	symbols := make([]Symbol, 0, len(doc.Tools))
	for i := range doc.Tools {
		t := &doc.Tools[i]
		if t.Kind == tooldoc.Malformed {
			continue
		}
		s := Symbol{
			Name: DisplayName(cmp.Or(t.Name, t.BuiltinType, "(no name)")), Detail: wording.Printable(t.BuiltinType),
			Span: t.Entry.FullSpan(), NameSpan: symbol{tool: t}.declaration(),
		}
		if root := t.Root(); root != nil {
			s.Children = appendSymbols(nil, root)
		}
		symbols = append(symbols, s)
	}
	return symbols
}

// appendSymbols passes through the schemas that have no name, such as items and branches.
func appendSymbols(symbols []Symbol, s *tooldoc.Schema) []Symbol {
	symbols = slices.Grow(symbols, s.Get(keyword.Properties).Len())
	for child := range s.AllChildren() {
		if !IsNamed(child) || !child.Node.IsMember() {
			symbols = appendSymbols(symbols, child)
			continue
		}
		kind := ParameterSymbol
		if child.IsDefinition() {
			kind = DefinitionSymbol
		}
		symbols = append(symbols, Symbol{
			Name: DisplayName(child.Node.Key()), Detail: typeOf(child), Kind: kind,
			Span: child.Node.FullSpan(), NameSpan: child.Node.KeySpan(), Children: appendSymbols(nil, child),
		})
	}
	return symbols
}

// DisplayName makes a name fit for a list of symbols. It quotes a blank one, which would make VS Code drop the list.
func DisplayName(name string) string {
	name = wording.Printable(name)
	if strings.TrimSpace(name) == "" {
		return `"` + name + `"`
	}
	return name
}

// typeOf names a schema's type in a word or two. Unlike a signature, it never looks inside.
func typeOf(s *tooldoc.Schema) string {
	if ref := s.Get(keyword.Ref); ref.Is(jsontree.String) {
		return wording.Printable(ref.Str()[strings.LastIndexByte(ref.Str(), '/')+1:])
	}
	return strings.Join(s.Types.Names(), " | ")
}

// FuzzyMatch reports whether the letters of a query stand in a name in their order, in any letter case.
func FuzzyMatch(name, query string) bool {
	for _, wanted := range query {
		if unicode.IsSpace(wanted) {
			continue
		}
		at := strings.IndexFunc(name, func(r rune) bool { return unicode.ToLower(r) == unicode.ToLower(wanted) })
		if at < 0 {
			return false
		}
		_, size := utf8.DecodeRuneInString(name[at:])
		name = name[at+size:]
	}
	return true
}
