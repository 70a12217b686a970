package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/keyword"
	"tooldef/internal/provider"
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
		On:       keyword.SetOf(keyword.Type),
		Schema:   checkMissingProperties,
	})
}

func checkMissingProperties(p *diagnostics.Pass, s *tooldoc.Schema) {
	if s.Types&keyword.Object == 0 || s.Has(keyword.Properties) || misspells(s, keyword.Properties) {
		return
	}
	if s.IsRoot() {
		if objection := s.Tool.Profile.On(provider.RootProperties); objection.Exists() {
			if s.HasAny(keyword.Combinators | 1<<keyword.Ref) {
				objection = objection.Softened()
			}
			p.Report(diagnostics.Finding{
				At: diagnostics.Lacking(s.Node), Problem: "the root schema has no properties", Objection: objection, Remedy: `Add "properties": {}`,
				Fixes: oneFix("Add empty properties", diagnostics.Safe, func(plan *jsonedit.Plan) {
					plan.InsertAfter(s.Get(keyword.Type), jsonedit.Object().Named("properties"))
				}),
			})
		}
		return
	}
	saysKeys := func(peer *tooldoc.Schema) bool {
		others := peer.Get(keyword.AdditionalProperties)
		return peer.HasAny(keyword.SetOf(keyword.Properties, keyword.PatternProperties, keyword.Enum, keyword.Const)) || others.First().Exists() || others.IsFalse()
	}
	if !s.IsCondition() && !anyPeer(s, saysKeys) {
		p.Report(diagnostics.Finding{At: diagnostics.Lacking(s.Node), Problem: "the object has no properties", Effect: "the model must guess its keys", Remedy: "List them, or explain them in the description"})
	}
}
