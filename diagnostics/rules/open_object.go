package rules

import (
	"slices"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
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
		Consults:    keyword.SetOf(keyword.Type, keyword.AdditionalProperties, keyword.Unknown) | keyword.Peers,
		Schema:      checkOpenObject,
	})
}

func checkOpenObject(p *diagnostics.Pass, s *tooldoc.Schema) {
	if !s.IsObject() {
		return
	}
	profile, others := s.Tool.Profile, s.Get(keyword.AdditionalProperties)
	objection := profile.On(provider.OpenObject)
	if others.IsFalse() || !objection.Exists() {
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
	title, safety := "Set additionalProperties to false (forbids extra keys, as strict mode demands)", diagnostics.Unsafe
	if hasParametersElsewhere(s) {
		title, safety = "Set additionalProperties to false (forbids the parameters that it does not list itself)", diagnostics.Manual
	}
	listsParameters := s.Has(keyword.Properties) || s.IsRoot()
	if !listsParameters {
		title, safety = "Set additionalProperties to false (the object can then only be empty)", diagnostics.Manual
		f.Remedy = `List its properties and set "additionalProperties": false, or turn strict off`
	}
	if listsParameters && others.HasChildren() {
		title, safety = "Set additionalProperties to false (drops its schema, and forbids extra keys)", diagnostics.Manual
		f.Remedy = `A strict object cannot take free keys: list them and set "additionalProperties": false, or turn strict off`
	}
	if profile.Contested.Has(keyword.AdditionalProperties) {
		f.Problem, f.Remedy, safety = conflictProblem, conflictRemedy, diagnostics.Manual
	}
	f.Fixes = oneFix(title, safety, func(plan *jsonedit.Plan) { plan.Set(s.Node, "additionalProperties", jsonedit.Raw("false")) })
	if stray := s.Get(keyword.Properties).Get("additionalProperties"); stray.IsFalse() && !others.Exists() {
		f.Cause, f.Remedy = stray, "Move additionalProperties out of properties"
		f.Fixes = moveFix(f.Remedy, stray, s.Node)
	}
	p.Report(blameMisspelling(f, s, keyword.AdditionalProperties))
}

// hasParametersElsewhere reports whether the object's value has parameters that its own properties lack,
// as when it is one branch of allOf.
func hasParametersElsewhere(s *tooldoc.Schema) bool {
	requiresUndeclared := s.Has(keyword.Required) && !s.RequiresDeclared
	if requiresUndeclared || s.Get(keyword.Required).HasUnknown() {
		return true
	}
	declared := s.Get(keyword.Properties)
	declaresMore := func(peer *tooldoc.Schema) bool {
		isNew := func(property jsontree.Node) bool { return !declared.Has(property.Key()) }
		return peer != s && peer.Get(keyword.Properties).If(jsontree.Object).AnyChild(isNew)
	}
	appliesWithMore := func(use *tooldoc.Schema) bool {
		for use.Via == keyword.AllOf {
			use = use.Parent()
		}
		const maxCompared = 1000 // beyond it, comparing each branch with all the others would take too long
		isHugeMerge := use.Has(keyword.AllOf) && len(use.Subtree()) > maxCompared
		return isHugeMerge || anyPeer(use, declaresMore)
	}
	return appliesWithMore(s) || slices.ContainsFunc(s.Tool.RefsInto(s.Node), func(ref *tooldoc.Ref) bool {
		return ref.To == s && appliesWithMore(ref.From)
	})
}
