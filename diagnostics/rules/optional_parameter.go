package rules

import (
	"strconv"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/rewrite"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "optional-parameter",
		Summary: "A strict OpenAI tool has an optional parameter",
		Why: "OpenAI's strict mode needs every parameter in required. One that the model may skip must allow null, or " +
			"the model invents a value.",
		Severity:    diagnostics.Warning,
		Checks:      []provider.Check{provider.OptionalProperty},
		OnlyIfKnown: true,
		On:          keyword.SetOf(keyword.Properties),
		Schema:      checkOptionalParameters,
	})
}

func checkOptionalParameters(p *diagnostics.Pass, s *tooldoc.Schema) {
	if s.Has(keyword.Required) && !s.Get(keyword.Required).Is(jsontree.Array) {
		return
	}
	optional := optionalProperties(s)
	if optional == nil {
		return
	}
	names := make([]string, len(optional))
	for i, property := range optional {
		names[i] = property.Node.Key()
	}
	problem := "required lacks " + wording.Quote(names[0])
	if len(names) > 1 {
		problem += " and " + strconv.Itoa(len(names)-1) + " more"
	}
	objection := s.Tool.Profile.On(provider.OptionalProperty)
	p.Report(blameMisspelling(diagnostics.Finding{
		At:        diagnostics.Lacking(s.Get(keyword.Required).Or(s.Node)),
		Problem:   problem + objection.Scope(),
		Objection: objection,
		Remedy:    "Require every parameter, and allow null where the model may skip one",
		Fixes: joinFixes(
			oneFix("Make the optional parameters required and nullable, as strict mode demands", diagnostics.Unsafe, func(plan *jsonedit.Plan) {
				rewrite.MakeRequired(plan, s, names...)
				for _, property := range optional {
					rewrite.AllowNull(plan, property)
				}
			}),
			oneFix("Make the optional parameters required", diagnostics.Manual, func(plan *jsonedit.Plan) {
				rewrite.MakeRequired(plan, s, names...)
			}),
		),
	}, s, keyword.Required))
}
