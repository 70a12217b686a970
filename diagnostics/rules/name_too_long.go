package rules

import (
	"fmt"
	"unicode/utf8"

	"tooldef/diagnostics"
	"tooldef/internal/provider"
	"tooldef/internal/rewrite"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:     "name-too-long",
		Summary:  "A tool's name is longer than a provider allows",
		Why:      "Anthropic and Gemini take 128 characters; OpenAI's Chat API and Bedrock take 64.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.NameLength},
		Tool:     checkNameLength,
	})
}

func checkNameLength(p *diagnostics.Pass, t *tooldoc.Tool) {
	if len(t.Name) <= rewrite.PortableNameLength || !t.NameNode.Exists() {
		return
	}
	length := utf8.RuneCountInString(t.Name)
	if objection, limit := t.Profile.Over(provider.NameLength, length); objection.Exists() {
		p.Report(diagnostics.Finding{
			At:        diagnostics.Value(t.NameNode),
			Problem:   fmt.Sprintf("the name has %d characters and the limit is %d", length, limit),
			Objection: objection,
			Remedy:    "Shorten it", Fixes: func() []diagnostics.Fix { return rewrite.RenameToValid(t, t.Name) },
		})
	}
}
