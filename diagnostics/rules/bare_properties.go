package rules

import (
	"slices"
	"strings"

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
		Effect:    "the model sees no parameters",
		Remedy:    `Wrap it as {"type": "object", "properties": {...}}`,
	}
	inner := wrappedSchema(root)
	switch {
	case inner.Exists():
		f.Problem, f.Remedy = "the schema is wrapped in "+wording.Quote(inner.Key()), "Remove the wrapper"
		f.Fixes = replaceFix(f.Remedy, diagnostics.IfRefused, root, jsonedit.Copy(inner))
		if inner.Key() == "schema" { // which is also a likely name for a parameter
			f.Fixes = manualOnly(joinFixes(f.Fixes, wrapParametersFix(t)))
		}
	case listsSchemas(root):
		f.Fixes = wrapParametersFix(t)
		if root.AnyChild(mayHoldSchemas) {
			f.Fixes = manualOnly(f.Fixes)
		}
	default:
		f.Problem = "the schema is a map of sample values, not a JSON Schema"
		f.Remedy = `Describe each parameter under {"type": "object", "properties": {...}}`
	}
	p.Report(f)
}

// wrappedSchema returns the schema inside Bedrock's wrapper or an SDK's, whose other keys are private.
func wrappedSchema(root jsontree.Node) (inner jsontree.Node) {
	for member := range root.Members() {
		isWrapper := slices.Contains([]string{"json", "jsonschema", "schema", "inputschema"}, wording.Fold(member.Key()))
		isObjectSchema := member.Has("properties") || member.Get("type").Str() == "object"
		switch {
		case isWrapper && isObjectSchema && !inner.Exists():
			inner = member
		case member.IsContainer() || !strings.HasPrefix(member.Key(), "_"):
			return jsontree.Node{}
		}
	}
	return inner
}

// mayHoldSchemas reports whether a member may be a keyword such as items, and no parameter of that name.
func mayHoldSchemas(member jsontree.Node) bool {
	takes := keyword.Lookup(member.Key()).Takes()
	return takes == keyword.TakesSchema || takes.IsCollection()
}

func isRequiredList(member jsontree.Node) bool {
	return member.Key() == "required" && member.Is(jsontree.Array)
}

func listsSchemas(root jsontree.Node) bool {
	return !root.AnyChild(func(member jsontree.Node) bool { return !member.Is(jsontree.Object) && !isRequiredList(member) })
}

func wrapParametersFix(t *tooldoc.Tool) fixes {
	return oneFix("Wrap the parameters in properties", diagnostics.IfRefused, func(plan *jsonedit.Plan) {
		var parameters, required []jsonedit.Value
		for member := range t.Root().Node.Members() {
			if isRequiredList(member) {
				required = append(required, jsonedit.Copy(member))
			} else {
				parameters = append(parameters, jsonedit.Copy(member))
			}
		}
		schema := jsonedit.Object(rewrite.TypeName(t, "object").Named("type"), jsonedit.Object(parameters...).Named("properties"))
		plan.Replace(t.Root().Node, schema.With(required...))
	})
}
