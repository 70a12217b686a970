package tooldiff

import (
	"strings"
	"unicode"

	"tooldef/internal/jsontree"
)

// What cannot be evaluated is compared by its source, which messages show between these marks.
const unknownOpening, unknownClosing = "‹", "›"

func showUnknown(node jsontree.Node) string {
	return unknownOpening + unreadSource(node) + unknownClosing
}

// unreadSource returns the code of an unknown value, or that of a container's children that could not be read.
func unreadSource(node jsontree.Node) string {
	if node.Is(jsontree.Unknown) {
		span := node.Span()
		return strings.Join(strings.Fields(node.Tree().Source[span.Start:span.End]), " ")
	}
	if !node.IsPartial() {
		return ""
	}
	var gaps strings.Builder
	inside := node.Inside()
	for child := range node.Children() {
		if span := child.FullSpan(); inside.Covers(span) {
			gaps.WriteString(node.Tree().Source[inside.Start:span.Start])
			inside.Start = span.End
		}
	}
	gaps.WriteString(node.Tree().Source[inside.Start:inside.End])
	isLayout := func(r rune) bool { return r == ',' || unicode.IsSpace(r) }
	return strings.Join(strings.FieldsFunc(gaps.String(), isLayout), " ")
}
