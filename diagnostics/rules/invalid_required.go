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
		Consults: keyword.SetOf(keyword.Type),
		Schema:   checkRequiredForm,
	})
}

func checkRequiredForm(p *diagnostics.Pass, s *tooldoc.Schema) {
	required := s.Get(keyword.Required)
	checkPythonSet(p, s, required)
	if !required.Is(jsontree.Array) {
		reportRequiredNotList(p, s, required)
	} else if !s.RequiresDeclared {
		checkRequiredEntries(p, s, required)
	}
}

func reportRequiredNotList(p *diagnostics.Pass, s *tooldoc.Schema, required jsontree.Node) {
	at, found := diagnostics.Value(required), required.Kind().String()
	var remedy string
	var fix fixes
	saysTrue := required.IsTrue() || required.Str() == "true"
	switch {
	case required.IsFalse(), required.Str() == "false":
		at, found = diagnostics.Key(required), "false"
		remedy = "Remove it: a parameter is optional unless its parent lists it"
		fix = removeFix("Remove required: false", diagnostics.SafeIf(required.IsFalse()), required)
	case saysTrue && s.IsProperty():
		at, found = diagnostics.Key(required), "true"
		remedy = "Name the parameter in its parent's required list"
		fix = oneFix("Move required to the parent's list", diagnostics.IfRefused, func(plan *jsonedit.Plan) {
			plan.Remove(required)
			rewrite.MakeRequired(plan, s.Parent(), s.Node.Key())
		})
	case required.Is(jsontree.String) && s.Has(keyword.Properties):
		remedy = "Put the name in an array"
		fix = wrapInArrayFix(remedy, required)
	default:
		remedy, fix = "List the names, or remove it", removeKeyFix(required)
	}
	reportInvalidSchema(p, s, at, "required is "+found+", not a list of names", remedy, fix)
}

func checkRequiredEntries(p *diagnostics.Pass, s *tooldoc.Schema, list jsontree.Node) {
	for entry := range list.Elements() {
		if !entry.Is(jsontree.String) {
			reportInvalidSchema(p, s, diagnostics.Value(entry), "required holds "+entry.Kind().String()+", not a name",
				"Write the parameter's name", removeFix("Remove the entry", diagnostics.Manual, entry))
		}
	}
	for _, entry := range repeats(list) {
		if entry.Is(jsontree.String) {
			reportInvalidSchema(p, s, diagnostics.Value(entry), "required lists "+wording.Quote(entry.Str())+" twice",
				"Remove the repeat", removeFix("Remove the repeated entry", diagnostics.Safe, entry))
		}
	}
}
