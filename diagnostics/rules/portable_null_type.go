package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "portable-null-type",
		Summary: "A schema has the type null",
		Why: "A parameter that can only be null tells the tool nothing. A null branch of anyOf is part of the finding " +
			"on anyOf.",
		Severity: diagnostics.Warning,
		Group:    diagnostics.Portable,
		OnTypes:  keyword.Null,
		Schema:   checkPortableNullType,
	})
}

func checkPortableNullType(p *diagnostics.Pass, s *tooldoc.Schema) {
	if s.Types != keyword.Null || keyword.Combinators.Has(s.Via) || !s.Get(keyword.Type).Is(jsontree.String) {
		return
	}
	f := diagnostics.Finding{
		At:      diagnostics.Value(s.Get(keyword.Type)),
		Problem: `the type "null" is outside the portable subset`,
		Effect:  outsideSubset,
		Remedy:  "Remove the parameter, or give it a real type",
	}
	if s.IsProperty() && !s.Tool.HasRefInto(s.Node) {
		f.Fixes = oneFix("Remove the parameter", diagnostics.Manual, func(plan *jsonedit.Plan) {
			plan.Remove(s.Node)
			for _, mention := range s.Mentions() {
				plan.Remove(mention)
			}
		})
	}
	p.Report(f)
}
