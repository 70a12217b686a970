package rules

import (
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/rewrite"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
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
		Remedy: "Consider " + wording.Quote(rewrite.SnakeCase(t.Name)),
		Fixes:  func() []diagnostics.Fix { return rewrite.RenameToValid(t, rewrite.SnakeCase(t.Name)) },
	})
}
