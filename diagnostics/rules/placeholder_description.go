package rules

import (
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/rewrite"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:     "placeholder-description",
		Summary:  "A description still holds the placeholder",
		Why:      "The fix that adds a description writes a placeholder, which the model would read as it stands.",
		Severity: diagnostics.Warning,
		Tool:     func(p *diagnostics.Pass, t *tooldoc.Tool) { checkPlaceholder(p, t.Description) },
		On:       keyword.SetOf(keyword.Description),
		Schema:   func(p *diagnostics.Pass, s *tooldoc.Schema) { checkPlaceholder(p, s.Get(keyword.Description)) },
	})
}

func checkPlaceholder(p *diagnostics.Pass, description jsontree.Node) {
	if strings.HasPrefix(description.Opening(len(rewrite.Placeholder)), rewrite.Placeholder) {
		p.Report(diagnostics.Finding{
			At:      diagnostics.Value(description),
			Problem: "the description is still the placeholder",
			Effect:  "the model learns nothing from it",
			Remedy:  "Replace it",
		})
	}
}
