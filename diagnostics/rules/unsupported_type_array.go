package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/rewrite"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:        "unsupported-type-array",
		Summary:     "A type is a list, which a target does not support",
		Why:         "Gemini's parameters field takes one type, and has nullable for null.",
		Severity:    diagnostics.Warning,
		Checks:      []provider.Check{provider.TypeList},
		OnlyIfKnown: true,
		Outputs:     true,
		On:          keyword.SetOf(keyword.Type),
		Schema:      checkTypeList,
	})
}

func checkTypeList(p *diagnostics.Pass, s *tooldoc.Schema) {
	if s.IsRoot() || !s.Get(keyword.Type).Is(jsontree.Array) {
		return
	}
	declared, objection := s.Get(keyword.Type), s.Tool.Profile.On(provider.TypeList)
	f := diagnostics.Finding{
		At:        diagnostics.Value(declared),
		Problem:   "the type is a list" + objection.Scope(),
		Objection: objection,
		Remedy:    "Use one type",
		Fixes:     func() []diagnostics.Fix { return rewrite.UseOneType(s) },
	}
	if names := (s.Types &^ keyword.Null).Names(); s.Tool.IsProtobuf() && len(names) == 1 && s.Types&keyword.Null != 0 {
		f.Remedy = "Use one type with nullable"
		f.Fixes = joinFixes(oneFix(f.Remedy, diagnostics.IfRefused, func(plan *jsonedit.Plan) {
			plan.Replace(declared, rewrite.TypeName(s.Tool, names[0]))
			plan.Set(s.Node, "nullable", jsonedit.Raw("true"))
		}), f.Fixes)
	}
	if objection.Exists() {
		p.Report(f)
	}
}
