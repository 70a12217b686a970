package rules

import (
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/rewrite"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:     "vague-description",
		Summary:  "A description says no more than the name",
		Why:      "A description such as \"gets data\", or the name again, gives the model nothing to choose by.",
		Severity: diagnostics.Info,
		Tool:     checkVagueDescription,
	})
}

func checkVagueDescription(p *diagnostics.Pass, t *tooldoc.Tool) {
	const maxVagueLength = 80
	description := t.Description.Opening(maxVagueLength + 1)
	if t.Kind != tooldoc.Function || len(description) > maxVagueLength || strings.TrimSpace(description) == "" {
		return
	}
	for word := range rewrite.Words(description) {
		if stemmed := stem(word); !isFiller(stemmed) && !hasStem(t.Name, stemmed) {
			return
		}
	}
	p.Report(diagnostics.Finding{
		At:      diagnostics.Value(t.Description),
		Problem: "the description is vague or only repeats the name",
		Effect:  "the model cannot tell when to use the tool",
		Remedy:  "Say what it does, when to use it and what it returns",
	})
}

func hasStem(name, stemmed string) bool {
	for word := range rewrite.Words(name) {
		if stem(word) == stemmed {
			return true
		}
	}
	return false
}

// stem is just enough to match gets with get and fetches with fetch.
func stem(word string) string {
	return strings.TrimRight(strings.ToLower(word), "es")
}

// isFiller knows the stems of words that say nothing about a tool, such as "th" for "the".
func isFiller(stemmed string) bool {
	switch stemmed {
	case "a", "an", "th", "thi", "som", "tool", "function", "helper", "to", "for", "that", "it",
		"get", "fetch", "retriev", "return", "do", "handl", "proc", "run", "perform",
		"data", "info", "information", "stuff", "thing", "something", "result", "valu", "description", "todo", "tbd", "test":
		return true
	}
	return false
}
