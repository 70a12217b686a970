package server

import (
	"maps"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"tooldef/internal/assist"
	"tooldef/internal/engine"
	"tooldef/internal/wording"
)

// maxWorkspaceSymbols keeps a search quick in a large workspace. Editors ask again as the query grows.
const maxWorkspaceSymbols = 1000

// maxContainerName bounds the name that a flat outline repeats for each child.
const maxContainerName = 80

var symbolKinds = [...]protocol.SymbolKind{
	assist.ToolSymbol:       protocol.SymbolKindFunction,
	assist.ParameterSymbol:  protocol.SymbolKindField,
	assist.DefinitionSymbol: protocol.SymbolKindClass,
}

func documentSymbols(c *client, f *file, _ protocol.DocumentSymbolParams) (protocol.DocumentSymbolResult, error) {
	var outline []assist.Symbol
	for _, doc := range f.analysis.Documents {
		outline = append(outline, assist.Outline(doc)...)
	}
	if c.can("textDocument.documentSymbol.hierarchicalDocumentSymbolSupport") {
		return protocol.DocumentSymbolSlice(f.nestedSymbols(outline)), nil
	}
	return f.appendFlatSymbols(protocol.SymbolInformationSlice{}, outline, nil), nil
}

func (f *file) nestedSymbols(symbols []assist.Symbol) []protocol.DocumentSymbol {
	nested := make([]protocol.DocumentSymbol, len(symbols))
	for i := range symbols {
		symbol := &symbols[i]
		nested[i] = protocol.DocumentSymbol{
			Name:           symbol.Name,
			Kind:           symbolKinds[symbol.Kind],
			Range:          f.rangeOf(symbol.Span),
			SelectionRange: f.rangeOf(symbol.NameSpan),
		}
		if symbol.Detail != "" {
			nested[i].Detail = &symbol.Detail
		}
		if symbol.Children != nil {
			nested[i].Children = f.nestedSymbols(symbol.Children)
		}
	}
	return nested
}

func (f *file) appendFlatSymbols(flat protocol.SymbolInformationSlice, symbols []assist.Symbol, container *string) protocol.SymbolInformationSlice {
	for i := range symbols {
		symbol := &symbols[i]
		flat = append(flat, protocol.SymbolInformation{
			BaseSymbolInformation: protocol.BaseSymbolInformation{Name: symbol.Name, Kind: symbolKinds[symbol.Kind], ContainerName: container},
			Location:              protocol.Location{URI: f.uri, Range: f.rangeOf(symbol.Span)},
		})
		flat = f.appendFlatSymbols(flat, symbol.Children, new(wording.Shorten(symbol.Name, maxContainerName)))
	}
	return flat
}

// workspaceSymbols finds tools by name in the whole workspace.
func (s *server) workspaceSymbols(params protocol.WorkspaceSymbolParams) (protocol.WorkspaceSymbolResult, error) {
	found := protocol.SymbolInformationSlice{}
	for _, file := range s.summaries() {
		for _, tool := range file.tools {
			if !assist.FuzzyMatch(tool.name, params.Query) {
				continue
			}
			found = append(found, protocol.SymbolInformation{
				BaseSymbolInformation: protocol.BaseSymbolInformation{Name: assist.DisplayName(tool.name), Kind: symbolKinds[assist.ToolSymbol]},
				Location:              protocol.Location{URI: file.uri, Range: tool.at},
			})
			if len(found) == maxWorkspaceSymbols {
				return found, nil
			}
		}
	}
	return found, nil
}

// summary is all that is kept of a file on disk.
type summary struct {
	uri   uri.URI
	tools []toolName
}

// toolName is where a tool is declared.
type toolName struct {
	name string
	at   protocol.Range
}

// summaries lists every tool file: the open ones, then the rest of the workspace in path order.
func (s *server) summaries() (all []summary) {
	for _, id := range slices.Sorted(maps.Keys(s.documents.open)) {
		if f := s.documents.assistedFile(id); f != nil {
			all = append(all, summary{f.uri, namesIn(f.analysis, f.positions)})
		}
	}
	for _, path := range slices.Sorted(maps.Keys(s.saved.byPath)) {
		if s.documents.at(path) == nil {
			all = append(all, s.saved.byPath[path])
		}
	}
	return all
}

// namesIn copies the names, so that they do not keep the whole text alive.
func namesIn(a *engine.Analysis, p positions) (names []toolName) {
	for tool := range a.Tools() {
		if tool.Name != "" {
			span := tool.Entry.KeySpan()
			if tool.NameNode.Exists() {
				span = tool.NameNode.Span()
			}
			names = append(names, toolName{strings.Clone(tool.Name), p.rangeOf(span)})
		}
	}
	return names
}
