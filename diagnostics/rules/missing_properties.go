package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/provider"
	"tooldef/internal/rewrite"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "missing-properties",
		Summary: "An object does not say what it holds",
		Why: "The model must guess the keys. A map with a schema for its values is fine, and so is a tool without " +
			"parameters, except that OpenAI needs an empty properties at the root.",
		Severity: diagnostics.Info,
		Checks:   []provider.Check{provider.RootProperties},
		OnTypes:  keyword.Object,
		Schema:   checkMissingProperties,
	})
}

func checkMissingProperties(p *diagnostics.Pass, s *tooldoc.Schema) {
	if s.Has(keyword.Properties) {
		return
	}
	if s.IsRoot() {
		checkRootProperties(p, s)
		return
	}
	describesKeys := func(peer *tooldoc.Schema) bool {
		others := peer.Get(keyword.AdditionalProperties)
		return peer.HasAny(keyword.SetOf(keyword.Properties, keyword.PatternProperties, keyword.Enum, keyword.Const)) ||
			others.HasChildren() || others.IsFalse()
	}
	if !s.IsCondition() && !anyPeer(s, describesKeys) {
		p.Report(blameMisspelling(diagnostics.Finding{
			At:      diagnostics.Lacking(s.Node),
			Problem: "the object has no properties",
			Effect:  "the model must guess its keys",
			Remedy:  "List them, or explain them in the description",
		}, s, keyword.Properties))
	}
}

func checkRootProperties(p *diagnostics.Pass, s *tooldoc.Schema) {
	objection := s.Tool.Profile.On(provider.RootProperties)
	if !objection.Exists() {
		return
	}
	if s.HasAny(keyword.Combinators | keyword.SetOf(keyword.Ref)) {
		objection = objection.Softened()
	}
	f := diagnostics.Finding{
		At:        diagnostics.Lacking(s.Node),
		Problem:   "the root schema has no properties",
		Objection: objection,
		Remedy:    `Add "properties": {}`,
		Fixes: oneFix("Add empty properties", diagnostics.Safe, func(plan *jsonedit.Plan) {
			plan.InsertAfter(s.Get(keyword.Type), jsonedit.Object().Named("properties"))
		}),
	}
	if ref := s.Ref(); ref != nil && ref.To != nil && ref.To.Has(keyword.Properties) {
		f.Remedy, f.Fixes = "Inline its reference", func() []diagnostics.Fix { return rewrite.NewInliner(s.Tool).One(ref) }
	}
	p.Report(blameMisspelling(f, s, keyword.Properties))
}
