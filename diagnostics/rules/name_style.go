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
		Summary: "A tool's name is neither snake_case nor in the style of its list",
		Why: "Providers' examples and built-in tools use snake_case, and one style keeps a list easy to read. Any " +
			"valid name works, so a list that keeps to another style is left alone.",
		Severity: diagnostics.Hint,
		Document: checkNameStyles,
	})
}

type nameStyle uint8

const (
	oneWord nameStyle = iota // in lower case, which suits every style
	snakeCase
	kebabCase
	dotted
	camelCase // with either case first
	capitalisedSnake
	styleCount
)

func styleOf(name string) nameStyle {
	hasUnderscore := strings.Contains(name, "_")
	switch {
	case strings.Contains(name, "."):
		return dotted
	case strings.Contains(name, "-"):
		return kebabCase
	case name != strings.ToLower(name) && hasUnderscore:
		return capitalisedSnake
	case name != strings.ToLower(name):
		return camelCase
	case hasUnderscore:
		return snakeCase
	}
	return oneWord
}

// prevailingStyle is snake_case unless another style has more names, and at least two.
func prevailingStyle(doc *tooldoc.Document) nameStyle {
	var counts [styleCount]int
	for i := range doc.Tools {
		if t := &doc.Tools[i]; t.Kind == tooldoc.Function {
			counts[styleOf(t.Name)]++
		}
	}
	prevailing := snakeCase
	for style := kebabCase; style < styleCount; style++ {
		if counts[style] > max(counts[prevailing], 1) {
			prevailing = style
		}
	}
	return prevailing
}

func checkNameStyles(p *diagnostics.Pass) {
	prevailing := prevailingStyle(p.Doc)
	for i := range p.Doc.Tools {
		t := &p.Doc.Tools[i]
		style := styleOf(t.NameNode.Str())
		if t.Kind != tooldoc.Function || style == oneWord || style == snakeCase || style == prevailing {
			continue
		}
		name := rewrite.SnakeCase(t.Name)
		p.Report(diagnostics.Finding{
			At:      diagnostics.Value(t.NameNode),
			Problem: "the name is not snake_case",
			Effect:  "it differs from the providers' convention",
			Remedy:  "Consider " + wording.Quote(name),
			Fixes:   manualOnly(renameToolFix(t, name)),
		})
	}
}
