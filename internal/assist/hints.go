package assist

import (
	"strconv"

	"tooldef/internal/text"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

// Hint is a label that the editor shows at an offset.
type Hint struct {
	Offset int
	Label  string
}

// Hints gives the place and the size of each tool whose name lies in a span.
func Hints(doc *tooldoc.Document, within text.Span) (hints []Hint) {
	for i := range doc.Tools {
		t := &doc.Tools[i]
		name := symbol{tool: t}.declaration()
		if t.Kind == tooldoc.Malformed || name.End < within.Start || name.End > within.End {
			continue
		}
		label := wording.Printable(t.Place())
		if t.Kind == tooldoc.Function {
			label += " · ~" + strconv.Itoa(tooldoc.EstimateTokens(t.Node)) + " tokens"
		}
		hints = append(hints, Hint{name.End, label})
	}
	return hints
}
