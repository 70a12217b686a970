package rules

import (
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
		Name:     "invalid-required",
		Summary:  "required is not a list of distinct names",
		Why:      "required belongs on the object and lists names. required: true on a parameter is draft-03's form.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.InvalidSchema},
		On:       keyword.SetOf(keyword.Required),
		Outputs:  true,
		Schema:   checkRequiredForm,
	})
}

func checkRequiredForm(p *diagnostics.Pass, s *tooldoc.Schema) {
	list := s.Get(keyword.Required)
	checkIsNoSet(p, s, list)
	if s.RequiresDeclared && list.Is(jsontree.Array) {
		return
	}
	saysTrue := list.IsTrue() || list.Str() == "true"
	switch {
	case list.IsFalse(), list.Str() == "false":
		reportNotASchema(p, s, diagnostics.Key(list), "required is false, not a list of names",
			"Remove it: a parameter is optional unless its parent lists it", removal("Remove required: false",
				diagnostics.SafeIf(list.IsFalse()), list))
	case saysTrue && s.IsProperty():
		reportNotASchema(p, s, diagnostics.Key(list), "required is true, not a list of names", "Name the parameter in its parent's required list",
			oneFix("Move required to the parent's list", diagnostics.IfRefused, func(plan *jsonedit.Plan) {
				plan.Remove(list)
				rewrite.MakeRequired(plan, s.Parent(), s.Node.Key())
			}))
	case list.Is(jsontree.String) && s.Has(keyword.Properties):
		reportNotASchema(p, s, diagnostics.Value(list), "required is a string, not a list of names", "Put the name in an array",
			intoArray("Put the name in an array", list))
	case !list.Is(jsontree.Array):
		reportNotASchema(p, s, diagnostics.Value(list), "required is "+list.Kind().String()+", not a list of names", "List the names, or remove it",
			removalOfKey(list))
	}
	for entry := range list.Elements() {
		if !entry.Is(jsontree.String) {
			reportNotASchema(p, s, diagnostics.Value(entry), "required holds "+entry.Kind().String()+", not a name", "Write the parameter's name",
				removal("Remove the entry", diagnostics.Manual, entry))
		}
	}
	for _, entry := range repeats(list) {
		if entry.Is(jsontree.String) {
			reportNotASchema(p, s, diagnostics.Value(entry), "required lists "+wording.Quote(entry.Str())+" twice", "Remove the repeat",
				removal("Remove the repeated entry", diagnostics.Safe, entry))
		}
	}
}
