package rules

import (
	"fmt"
	"unicode/utf8"

	"tooldef/diagnostics"
	"tooldef/internal/provider"
	"tooldef/internal/rewrite"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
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
	limit := nameLimit(tightest, p.Doc)
	f := diagnostics.Finding{
		At:        diagnostics.Value(t.NameNode),
		Problem:   fmt.Sprintf("the name has %d characters and the limit is %d%s", length, limit, besidePrefix(tightest, p.Doc)),
		Objection: objection,
		Remedy:    "Shorten it",
	}
	if limit >= rewrite.PortableNameLength {
		f.Fixes = func() []diagnostics.Fix { return rewrite.RenameToValid(t, t.Name) }
	}
	p.Report(f)
}

// nameLimit returns the room that a client's prefix leaves for a name. A server whose name is not known takes none.
func nameLimit(fact *provider.Fact, doc *tooldoc.Document) int {
	return max(0, fact.Limit-utf8.RuneCountInString(fact.PrefixFor(doc.Options.ServerName)))
}

// besidePrefix ends a clause on a limit with what else counts toward it.
func besidePrefix(fact *provider.Fact, doc *tooldoc.Document) string {
	switch server := doc.Options.ServerName; {
	case fact.Prefix == "":
		return ""
	case server == "":
		return ", less the length of the server's name"
	default:
		return " after " + wording.Quote(fact.PrefixFor(server))
	}
}
