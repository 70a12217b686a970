package rules

import (
	"fmt"
	"unicode/utf8"

	"tooldef/diagnostics"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "truncated-text",
		Summary: "An MCP client cuts off a name or a description",
		Why: "Claude Code cuts a long description. VS Code puts the server's name before a tool's and cuts the whole, " +
			"so that two tools can end up with one name. Neither tells the user.",
		Severity:    diagnostics.Warning,
		Checks:      []provider.Check{provider.NameCut, provider.DescriptionCut},
		OnlyIfKnown: true,
		Tool:        checkTruncation,
	})
}

func checkTruncation(p *diagnostics.Pass, t *tooldoc.Tool) {
	for client, fact := range t.Profile.Each(provider.NameCut) {
		if utf8.RuneCountInString(t.Name) > nameLimit(fact, p.Doc) && t.NameNode.Exists() {
			p.Report(diagnostics.Finding{
				At:      diagnostics.Value(t.NameNode),
				Problem: nameLengthProblem(t, fact),
				Effect:  client.Title() + " cuts it short",
				Remedy:  "Shorten it",
			})
		}
	}
	for client, fact := range t.Profile.Each(provider.DescriptionCut) {
		if length := utf8.RuneCountInString(t.Description.Str()); length > fact.Limit {
			p.Report(diagnostics.Finding{
				At:      diagnostics.Key(t.Description),
				Problem: fmt.Sprintf("the description has %d characters", length),
				Effect:  fmt.Sprintf("%s shows the model only the first %d", client.Title(), fact.Limit),
				Remedy:  "Shorten it, and put what matters most first",
			})
		}
	}
}
