package rules

import (
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/jsontree"
	"tooldef/internal/rewrite"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "confusable-names",
		Summary: "Two tools have names that mean the same",
		Why: "When names differ only by a synonym, by letter case or by separators, the model has only the " +
			"descriptions to choose by. A plural, or another kind of verb such as list beside get, is fine.",
		Severity: diagnostics.Info,
		Document: checkConfusableNames,
	})
}

func checkConfusableNames(p *diagnostics.Pass) {
	seen := make(map[string]*tooldoc.Tool, len(p.Doc.Tools))
	var meaning []byte
	for t := range p.Doc.Sent() {
		if t.Kind != tooldoc.Function || t.Namesake != nil || !t.NameNode.Is(jsontree.String) {
			continue
		}
		meaning = meaning[:0]
		for word := range rewrite.Words(t.Name) {
			meaning = append(meaning, canonicalWord(strings.ToLower(word))...)
		}
		if first := seen[string(meaning)]; first == nil {
			seen[string(meaning)] = t
		} else if len(meaning) > 0 {
			p.Report(diagnostics.Finding{
				At:      diagnostics.Within(t.NameNode, t.NameNode.Span()),
				Problem: "the name means the same as " + wording.Quote(first.Name),
				Effect:  "the model may mix them up",
				Remedy:  "Name each for what sets it apart, or merge them",
				Related: &diagnostics.Related{Span: first.NameNode.Span(), Message: "The other tool"},
			})
		}
	}
}

func canonicalWord(word string) string {
	switch word {
	case "fetch", "retrieve", "obtain":
		return "get"
	case "find", "lookup":
		return "search"
	case "remove", "erase":
		return "delete"
	case "modify", "edit", "change":
		return "update"
	case "make":
		return "create"
	case "execute":
		return "run"
	case "information", "details":
		return "info"
	}
	return word
}
