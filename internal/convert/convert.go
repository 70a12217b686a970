// Package convert rewrites tools from one shape into another, and lists all that does not arrive unchanged.
//
// It first moves each part to its place in the new shape. The rules then judge the outcome, and what the new
// provider would refuse is repaired.
package convert

import (
	"errors"
	"fmt"
	"slices"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsontree"
	"tooldef/internal/shape"
	"tooldef/internal/tooldoc"
)

// ErrNoTools is the error for a file in which no tool is found.
var ErrNoTools = errors.New("the file holds no tools at its top level. For deeper ones, set toolsPath in tooldef.json")

// SyntaxError is the error for a text that is not JSON, where a conversion could lose what the parser guessed at.
type SyntaxError struct{ First jsontree.Error }

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("the file has syntax errors. %s. %s", e.First.Problem, e.First.Remedy)
}

// Result is a converted file.
type Result struct {
	Text string
	// Losses is in source order.
	Losses []Loss
	// Inherited counts the errors of the source that the result still has.
	Inherited int
}

// converter holds one conversion.
type converter struct {
	lossTracker
	// functions holds the source of each function tool that was written, in order.
	functions []*tooldoc.Tool
	builtins  map[string]bool // the counterparts that were written
	// isWholeList is false where one tool is converted alone, and what stands beside it stays as it is.
	isWholeList, hasToolSearch bool
	// inheritedErrors counts the errors of the source that are left after the repairs.
	inheritedErrors int
}

func newConverter(doc *tooldoc.Document, to *shape.Shape) *converter {
	return &converter{lossTracker: lossTracker{doc: doc, to: to, handled: map[int]coverage{}}, builtins: map[string]bool{}}
}

// Analyzer finds a text's lists of tools and what is wrong with them. The engine provides it.
type Analyzer func(source string, options tooldoc.Options) ([]*tooldoc.Document, []*diagnostics.Diagnostic)

// Text converts a text, in its own layout.
func Text(source string, options tooldoc.Options, to *shape.Shape, analyze Analyzer) (Result, error) {
	lists, found := analyze(source, withoutPath(options))
	plain := lists[0]
	if len(plain.Tree.Errors) > 0 {
		return Result{}, &SyntaxError{plain.Tree.Errors[0]}
	}
	if options.ToolsPath != "" {
		// The path may lead to the very tools that are found without it.
		if lists, _ := analyze(source, options); !slices.EqualFunc(plain.Tools, toolsOf(lists), isSameEntry) {
			return convertInPlace(lists, to, analyze)
		}
	}
	return convertWhole(plain, found, to, analyze)
}

func toolsOf(lists []*tooldoc.Document) (tools []tooldoc.Tool) {
	for _, list := range lists {
		tools = append(tools, list.Tools...)
	}
	return tools
}

func isSameEntry(a, b tooldoc.Tool) bool { return a.Entry.Span() == b.Entry.Span() }

// convertWhole converts a document that is nothing but tools in an envelope. before holds the findings on it.
func convertWhole(doc *tooldoc.Document, before []*diagnostics.Diagnostic, to *shape.Shape, analyze Analyzer) (Result, error) {
	source, root := doc.Tree.Source, doc.Tree.Root()
	c := newConverter(doc, to)
	needsConverting := func(t tooldoc.Tool) bool { return !c.isNative(&t) }
	switch {
	case len(doc.Tools) == 0 && !doc.List.IsEmpty():
		return Result{}, ErrNoTools
	case !slices.ContainsFunc(doc.Tools, needsConverting):
		return Result{Text: source, Inherited: len(errorsIn(before))}, nil
	}
	entries := c.entries()
	if len(entries) == 0 {
		return Result{}, fmt.Errorf("no tool of the file has a counterpart in the %s shape", to.Title)
	}
	moved := jsonedit.Format(c.envelope(entries), jsonedit.StyleOf(doc.Tree))
	c.listDropped(root)
	repaired, err := c.repair(moved, analyze, before)
	if err != nil {
		return Result{}, err
	}
	return Result{Text: source[:root.Span().Start] + repaired + source[root.Span().End:], Losses: c.sorted(), Inherited: c.inheritedErrors}, nil
}

// Tool moves the parts of one tool, and repairs nothing: what the new provider refuses is for the next check to find.
// It returns the entries that stand for it in a list: a cache marker may be a second one,
// and a Gemini function comes as a bare declaration. There are none if the shape has no counterpart.
func Tool(t *tooldoc.Tool, to *shape.Shape) (entries []jsonedit.Value, losses []Loss) {
	c := newConverter(t.Document, to)
	entries = c.tool(t)
	if len(entries) == 0 {
		return nil, nil
	}
	c.listDropped(t.Entry)
	return entries, c.sorted()
}

// isNative reports whether a tool is in the new shape already. OpenAI's bare legacy functions are not,
// nor is a tool in an app's own format.
func (c *converter) isNative(t *tooldoc.Tool) bool {
	lacksWrapper := c.to.LegacyList != "" && t.Kind == tooldoc.Function && !t.IsWrapped()
	return t.Shape == c.to && !lacksWrapper && c.doc.Certainty != tooldoc.AppFormat
}
