package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "portable-pattern",
		Summary: "A schema has pattern",
		Why: "Providers differ in the syntax that they take, and none enforces it on a plain tool. Your validator may, " +
			"so the fix is unsafe.",
		Severity: diagnostics.Warning,
		Group:    diagnostics.Portable,
		On:       keyword.SetOf(keyword.Pattern),
		Schema: func(p *diagnostics.Pass, s *tooldoc.Schema) {
			reportForbidden(p, s, keyword.Pattern, outsideSubset, "State the constraint in the description")
		},
	})
}
