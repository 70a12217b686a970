package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/rewrite"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "portable-default",
		Summary: "A schema has default",
		Why: "Providers take it but never fill it in, so the model learns more from the description. Your validator " +
			"may fill it in, so the fix is unsafe. A null default on a nullable parameter is part of that finding.",
		Severity: diagnostics.Warning,
		Group:    diagnostics.Portable,
		On:       keyword.SetOf(keyword.Default),
		Schema:   checkPortableDefault,
	})
}

func checkPortableDefault(p *diagnostics.Pass, s *tooldoc.Schema) {
	isPartOfNullable := s.Get(keyword.Default).IsNull() && rewrite.AllowsNull(s)
	if !isPartOfNullable {
		reportForbidden(p, s, keyword.Default, outsideSubset, "State it in the description")
	}
}
