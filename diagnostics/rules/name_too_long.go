package rules

import (
	"unicode/utf8"

	"tooldef/diagnostics"
	"tooldef/internal/provider"
	"tooldef/internal/rewrite"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "name-too-long",
		Summary: "A tool's name is longer than a provider allows",
		Why: "Anthropic and Gemini take 128 characters; OpenAI's Chat API, Bedrock and Claude Desktop take 64. Claude Code and " +
			"Cursor count the server's name too, which is known when a live server is checked.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.NameLength},
		Tool:     checkNameLength,
	})
}

func checkNameLength(p *diagnostics.Pass, t *tooldoc.Tool) {
	length := utf8.RuneCountInString(t.Name)
	objection := t.Profile.Where(provider.NameLength, func(fact *provider.Fact) bool { return length > nameLimit(fact, p.Doc) })
	if !objection.Exists() || !t.NameNode.Exists() {
		return
	}
	var tightest *provider.Fact
	for _, fact := range t.Profile.Each(provider.NameLength) {
		if tightest == nil || nameLimit(fact, p.Doc) < nameLimit(tightest, p.Doc) {
			tightest = fact
		}
	}
	f := diagnostics.Finding{
		At:        diagnostics.Value(t.NameNode),
		Problem:   nameLengthProblem(t, tightest),
		Objection: objection,
		Remedy:    "Shorten it",
	}
	if nameLimit(tightest, p.Doc) >= rewrite.PortableNameLength {
		f.Fixes = renameToolFix(t, t.Name)
	}
	p.Report(f)
}
