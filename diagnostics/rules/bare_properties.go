package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/rewrite"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "bare-properties",
		Summary: "Parameters are listed where the schema should be",
		Why: "The parameters belong under properties. Adding a type alone would pass, and hide them all from the " +
			"model. A map of sample values has no fix, since it does not say enough.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.RootType},
		Tool:     checkBareProperties,
	})
}

func checkBareProperties(p *diagnostics.Pass, t *tooldoc.Tool) {
	if !t.BareMap {
		return
	}
	root := t.Root().Node
	f := diagnostics.Finding{
		At:        diagnostics.Lacking(root),
		Problem:   "the schema is a bare map of parameters, with no type and no properties",
		Objection: t.Profile.On(provider.RootType),
		Effect:    "the model sees no parameters", Remedy: `Wrap it as {"type": "object", "properties": {...}}`,
	}
	if inner := root.Get("json"); root.Len() == 1 && inner.Has("properties") {
		f.Problem, f.Remedy = `the schema is wrapped in "json", as only Bedrock wants it`, "Remove the wrapper"
		f.Fixes = replacement(f.Remedy, diagnostics.Unsafe, root, jsonedit.Copy(inner))
		p.Report(f)
		return
	}
	var parameters, rest []jsonedit.Value
	for member := range root.Members() {
		switch {
		case member.Key() == "required" && member.Is(jsontree.Array):
			rest = append(rest, jsonedit.Copy(member))
		case member.Is(jsontree.Object):
			parameters = append(parameters, jsonedit.Copy(member))
		default:
			f.Problem = "the schema is a map of sample values, not a JSON Schema"
			f.Remedy = `Describe each parameter under {"type": "object", "properties": {...}}`
			p.Report(f)
			return
		}
	}
	wrapped := append([]jsonedit.Value{rewrite.TypeName(t, "object").Named("type"), jsonedit.Object(parameters...).Named("properties")}, rest...)
	f.Fixes = replacement("Wrap the parameters in properties", diagnostics.Unsafe, root, jsonedit.Object(wrapped...))
	p.Report(f)
}
