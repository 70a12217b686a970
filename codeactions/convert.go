package codeactions

import (
	"slices"
	"strings"

	"tooldef/internal/assist"
	"tooldef/internal/convert"
	"tooldef/internal/engine"
	"tooldef/internal/shape"
	"tooldef/internal/text"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

// convertFile offers each other shape, anywhere outside the schemas.
func convertFile(a *engine.Analysis, span text.Span) (actions []Action) {
	doc := a.Documents[0]
	if len(doc.Tools) == 0 || doc.IsSearched || assist.SchemaAt(doc, span.Start) != nil {
		return nil
	}
	hasOneShape := !doc.IsAmbiguous() && !slices.ContainsFunc(doc.Tools, func(t tooldoc.Tool) bool { return t.IsForeign() })
	for _, to := range shape.All {
		if to == doc.Shape && hasOneShape {
			continue
		}
		title := "Convert the file to " + to.Title
		if doc.IsRequest() && to != doc.Shape {
			title += " (keeps only the tools and the tool choice)"
		}
		actions = append(actions, Action{Title: title, Costly: true, Apply: func() (Change, error) { return conversionChange(a, to) }})
	}
	return actions
}

func conversionChange(a *engine.Analysis, to *shape.Shape) (Change, error) {
	result, err := engine.Convert(a.Source(), a.Settings.Document, to)
	if err != nil {
		return Change{}, err
	}
	edit := text.Edit{Span: text.Span{End: len(a.Source())}, NewText: result.Text}
	return Change{Edits: []text.Edit{edit.Trim(a.Source())}, Report: reportLosses(to, result.Losses)}, nil
}

func reportLosses(to *shape.Shape, losses []convert.Loss) string {
	if len(losses) == 0 {
		return ""
	}
	sections := map[convert.Outcome]*section{
		convert.Changed: {heading: "Changed"},
		convert.Refused: {heading: "Left as it was, though it will be refused"},
		convert.Dropped: {heading: "Dropped"},
	}
	for _, loss := range losses {
		place, sentence := splitSubject(loss.Message)
		sections[loss.Outcome].add(sentence, place)
	}
	summary := "Converted to " + to.Title + ", with " + wording.Count(len(losses), "thing") + " to review."
	return report(summary, sections[convert.Changed], sections[convert.Refused], sections[convert.Dropped])
}

// splitSubject cuts a message such as `Tool "a": it moves` at its colon, so that many tools can share the rest.
func splitSubject(message string) (subject, rest string) {
	subject, rest, found := strings.Cut(message, `": `)
	if !found || !strings.HasPrefix(subject, "Tool ") {
		return "", message
	}
	return subject + `"`, rest
}
