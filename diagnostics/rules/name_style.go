package rules

import (
	"strings"

	"tooldef/codeactions"
	"tooldef/diagnostics"
	"tooldef/internal/text"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "name-style",
		Summary: "A tool's name is not snake_case",
		Why: "Providers' examples and built-in tools use snake_case, and one style keeps a list easy to read. Any " +
			"valid name works.",
		Severity: diagnostics.Hint,
		Tool:     checkNameStyle,
	})
}

func checkNameStyle(p *diagnostics.Pass, t *tooldoc.Tool) {
	isSnake := func(r rune) bool { return 'a' <= r && r <= 'z' || r == '_' || '0' <= r && r <= '9' }
	if t.Kind != tooldoc.Function || strings.TrimLeftFunc(t.NameNode.Str(), isSnake) == "" {
		return
	}
	p.Report(diagnostics.Finding{
		At: diagnostics.Value(t.NameNode), Problem: "the name is not snake_case", Effect: "it differs from the providers' convention",
		Remedy: "Consider " + text.Quote(codeactions.SnakeCase(t.Name)),
		Fixes:  func() []diagnostics.Fix { return codeactions.RenameToValid(t, codeactions.SnakeCase(t.Name)) },
	})
}
