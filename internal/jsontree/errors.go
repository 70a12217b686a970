package jsontree

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"tooldef/internal/text"
)

// Error is one place where the text is not JSON.
type Error struct {
	Span text.Span
	// Node is the innermost node around the error.
	Node    Node
	Problem string
	Remedy  string
	// Repair is the edit that carries out Remedy, where that is mechanical.
	Repair        *text.Edit
	TrailingComma bool
}

// maxErrors bounds the memory that a file of noise can take.
const maxErrors = 10_000

// errorAt records an error that leaves the structure certain, such as a comment.
func (p *parser) errorAt(start, end int, problem, remedy string, repair *text.Edit) {
	p.tree.records[p.current].flags |= hasError
	p.report(Error{Span: p.span(start, end), Problem: problem, Remedy: remedy, Repair: repair})
}

// guessAt records an error after which the parser guesses. A line gets one, and so does a container
// unless the repair is certain, since the rest follow from the first.
func (p *parser) guessAt(start, end int, problem, remedy string, repair *text.Edit) {
	followsAnother := p.isGuessed(p.open) && p.depth > 0 && repair == nil
	isOnGuessedLine := p.guessedLine.Start <= start && start < p.guessedLine.End
	p.tree.records[p.current].flags |= hasError | guessed
	p.guesses++
	if followsAnother || isOnGuessedLine {
		return
	}
	p.guessedLine = text.Span{Start: p.lineStart(start), End: p.lineEnd(start) + 1}
	p.errorAt(start, end, problem, remedy, repair)
}

func (p *parser) isGuessed(id int32) bool { return p.tree.records[id].flags&guessed != 0 }

func (p *parser) report(err Error) {
	if len(p.tree.Errors) < maxErrors {
		err.Node = Node{p.tree, p.current}
		p.tree.Errors = append(p.tree.Errors, err)
	}
}

func (p *parser) span(start, end int) text.Span {
	return text.Span{Start: min(start, len(p.src)), End: min(end, len(p.src))}
}

func replace(start, end int, replacement string) *text.Edit {
	return &text.Edit{Span: text.Span{Start: start, End: end}, NewText: replacement}
}

func sortErrors(errors []Error) {
	slices.SortStableFunc(errors, func(a, b Error) int { return a.Span.Start - b.Span.Start })
}

// refusal returns the error for a text that is not worth parsing.
func refusal(src string) (Error, bool) {
	const saveAsUTF8 = "Save it as UTF-8"
	switch {
	case len(src) > MaxSize:
		return Error{Problem: fmt.Sprintf("The file is over %d MB, so it was not checked", MaxSize>>20), Remedy: "Split it"}, true
	case strings.IndexByte(src[:min(len(src), 4)], 0) >= 0, strings.HasPrefix(src, "\xff\xfe"), strings.HasPrefix(src, "\xfe\xff"):
		return Error{Problem: "The file is UTF-16, UTF-32 or binary, and JSON must be UTF-8", Remedy: saveAsUTF8}, true
	case utf8.ValidString(src):
		return Error{}, false
	}
	at := firstInvalidByte(src)
	problem := fmt.Sprintf("The file is not UTF-8: byte 0x%02X is from another encoding, such as Windows-1252", src[at])
	return Error{Span: text.Span{Start: at, End: at + 1}, Problem: problem, Remedy: saveAsUTF8}, true
}

func firstInvalidByte(src string) int {
	for at, r := range src {
		if r == utf8.RuneError && !strings.HasPrefix(src[at:], string(utf8.RuneError)) {
			return at
		}
	}
	return len(src)
}
