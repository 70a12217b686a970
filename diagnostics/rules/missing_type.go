package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "missing-type",
		Summary: "A parameter has no type",
		Why: "The model may then pass anything, often a string where you expect a number or an object. $ref, a " +
			"combinator, enum or const counts as a type.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.Untyped},
		Schema:   checkMissingType,
	})
}

// typeSources are the keywords that say, or lead to, what kind of value a schema takes.
var typeSources = keyword.Combinators |
	keyword.SetOf(keyword.Type, keyword.Ref, keyword.DynamicRef, keyword.RecursiveRef, keyword.Enum, keyword.Const)

func checkMissingType(p *diagnostics.Pass, s *tooldoc.Schema) {
	if s.HasAny(typeSources) || s.IsRoot() || !s.Node.Is(jsontree.Object) {
		return
	}
	if isVertexRef := s.Tool.IsProtobuf() && s.Node.Has("ref"); isVertexRef {
		return
	}
	objection := s.Tool.Profile.On(provider.Untyped)
	isBranchOfUntyped := keyword.Combinators.Has(s.Via) && !s.Parent().Has(keyword.Type)
	describesValue := s.IsProperty() || s.Via == keyword.Items || s.IsDefinition() || isBranchOfUntyped
	isWorthReporting := s.IsProperty() || objection.Exists()
	if !describesValue || !isWorthReporting || s.IsCondition() {
		return
	}
	p.Report(blameMisspelling(diagnostics.Finding{
		At:        diagnostics.Lacking(s.Node),
		Problem:   "it has no type" + objection.Scope(),
		Objection: objection,
		Effect:    "the model may pass anything",
		Remedy:    "Add a type",
		Fixes:     func() []diagnostics.Fix { return addTypeFixes(s) },
	}, s, keyword.Type))
}

// addTypeFixes offers the type that the other keywords imply or, if they imply none, a choice.
func addTypeFixes(s *tooldoc.Schema) (choices []diagnostics.Fix) {
	implied := keyword.AnyType
	for k := range (s.Keywords & keyword.Known).All() {
		implied &= k.AppliesTo()
	}
	if implied == keyword.AnyType && s.Get(keyword.Default).IsSet() {
		implied = keyword.TypeOf(s.Get(keyword.Default))
	}
	names, safety := (implied &^ keyword.Null).Names(), diagnostics.Manual
	if len(names) == 1 && s.HasAny(keyword.SetOf(keyword.Properties, keyword.Items)) { // any other clue makes it a guess
		safety = diagnostics.IfRefused
	}
	for _, name := range names {
		choices = append(choices, diagnostics.Fix{Title: "Set the type to " + name, Safety: safety, Change: func(plan *jsonedit.Plan) {
			setType(plan, s, name)
		}})
	}
	return choices
}
