package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/rewrite"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "missing-parameter-description",
		Summary: "A parameter or nested object has no description",
		Why: "Without one the model guesses at meaning, units and format. A description on a branch or on the " +
			"definition that it points at counts; one that holds only moved constraints does not.",
		Severity: diagnostics.Info,
		Schema:   checkParameterDescription,
	})
}

func checkParameterDescription(p *diagnostics.Pass, s *tooldoc.Schema) {
	isParameter := s.IsProperty() && s.Node.Is(jsontree.Object)
	if !isParameter || isDescribed(s) || s.IsCondition() || s.Has(keyword.Const) || anyPeer(s, isDescribed) {
		return
	}
	f := diagnostics.Finding{
		At:      diagnostics.Lacking(s.Node),
		Problem: "it has no description",
		Effect:  "the model must guess what to pass",
		Remedy:  "Say what it means and what form it takes",
		Fixes: func() []diagnostics.Fix {
			return []diagnostics.Fix{rewrite.AddDescription(s.Node, s.Get(keyword.Type))}
		},
	}
	if described := s.Get(keyword.Description); !isBlank(described) {
		f.At, f.Problem = diagnostics.Value(described), "the description lists only constraints"
	} else if described.Exists() {
		f.At, f.Problem = diagnostics.Value(described), "the description is empty"
	}
	p.Report(blameMisspelling(f, s, keyword.Description))
}

func isDescribed(s *tooldoc.Schema) bool {
	return rewrite.HasOwnWords(s.Get(keyword.Description))
}
