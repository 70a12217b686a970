package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "open-object",
		Summary: "An object in a strict tool does not set additionalProperties to false",
		Why: "Strict modes need every object closed, in definitions too. A free-form object or a map cannot be strict: " +
			"closed, it can only be empty.",
		Severity:    diagnostics.Warning,
		Checks:      []provider.Check{provider.OpenObject},
		OnlyIfKnown: true,
		On:          keyword.SetOf(keyword.Type, keyword.Properties),
		Schema:      checkOpenObject,
	})
}

func checkOpenObject(p *diagnostics.Pass, s *tooldoc.Schema) {
	if !s.IsObject() {
		return
	}
	profile, others := s.Tool.Profile, s.Get(keyword.AdditionalProperties)
	objection := profile.On(provider.OpenObject)
	if others.IsFalse() || !objection.Exists() ||
		s.Get(keyword.Properties).Get("additionalProperties").IsFalse() {
		return
	}
	f := diagnostics.Finding{
		At:        diagnostics.Lacking(s.Node),
		Problem:   "the object is not closed" + objection.Scope(),
		Objection: objection,
		Remedy:    `Set "additionalProperties": false`,
	}
	if others.Exists() {
		f.At = diagnostics.Value(others)
	}
	title, safety := "Set additionalProperties to false (forbids extra keys)", diagnostics.Unsafe
	if !s.Has(keyword.Properties) && !s.IsRoot() {
		title, safety = "Set additionalProperties to false (the object can then only be empty)", diagnostics.Manual
		f.Remedy = `List its properties and set "additionalProperties": false, or turn strict off`
	}
	if s.Has(keyword.Properties) && others.First().Exists() {
		title, safety = "Set additionalProperties to false (drops its schema, and forbids extra keys)", diagnostics.Manual
		f.Remedy = `A strict object cannot take free keys: list them and set "additionalProperties": false, or turn strict off`
	}
	if profile.Contested.Has(keyword.AdditionalProperties) {
		f.Problem, f.Remedy, safety = conflictProblem, conflictRemedy, diagnostics.Manual
	}
	f.Fixes = oneFix(title, safety, func(plan *jsonedit.Plan) { plan.Set(s.Node, "additionalProperties", jsonedit.Raw("false")) })
	p.Report(blameMisspelling(f, s, keyword.AdditionalProperties))
}
