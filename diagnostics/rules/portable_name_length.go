package rules

import (
	"fmt"
	"unicode/utf8"

	"tooldef/diagnostics"
	"tooldef/internal/rewrite"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:     "portable-name-length",
		Summary:  "A tool's name has more than 64 characters",
		Why:      "Anthropic takes 128, but OpenAI's Chat API and Bedrock Converse refuse more than 64.",
		Severity: diagnostics.Warning,
		Group:    diagnostics.Portable,
		Tool:     checkPortableNameLength,
	})
}

func checkPortableNameLength(p *diagnostics.Pass, t *tooldoc.Tool) {
	if length := utf8.RuneCountInString(t.NameNode.Str()); length > rewrite.PortableNameLength {
		p.Report(diagnostics.Finding{
			At:      diagnostics.Value(t.NameNode),
			Problem: fmt.Sprintf("the name has %d characters", length),
			Effect:  "OpenAI's Chat API and Bedrock Converse would refuse it",
			Remedy:  "Shorten it to 64",
			Fixes:   renameToolFix(t, t.Name),
		})
	}
}
