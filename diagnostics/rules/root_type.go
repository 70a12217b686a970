package rules

import (
	"slices"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsonschema/validate"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/rewrite"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:     "root-type",
		Summary:  "The root of a schema does not have the type object",
		Why:      "A tool's arguments are always one object. To take a string or a list, make it a parameter.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.RootType, provider.EmptyRoot},
		Tool:     checkRootType,
	})
}

func checkRootType(p *diagnostics.Pass, t *tooldoc.Tool) {
	root := t.Root()
	if root == nil || t.BareMap {
		return
	}
	declared := root.Get(keyword.Type)
	if declared.Is(jsontree.String) && root.Types == keyword.Object {
		return // unknown-type judges the spelling
	}
	f := diagnostics.Finding{
		Objection: t.Profile.On(provider.RootType),
		Effect:    "some providers would refuse it",
		Remedy:    `Set "type": "object"`,
	}
	object := rewrite.TypeName(t, "object")
	if !declared.Exists() {
		if root.Node.IsEmpty() {
			f.Objection = t.Profile.On(provider.EmptyRoot)
		}
		f.At, f.Problem = diagnostics.Lacking(root.Node), "the root schema has no type"
		// A call is always an object, but a nested value that refers to the root need not be.
		isReferredTo := slices.ContainsFunc(t.Refs, func(ref tooldoc.Ref) bool { return ref.To == root }) || t.HasHiddenRef ||
			t.Uses&keyword.SetOf(keyword.DynamicRef, keyword.RecursiveRef) != 0
		safety := diagnostics.SafeIf(root.Node.IsEmpty() || root.Has(keyword.Properties))
		if isReferredTo {
			safety = diagnostics.IfRefused
		}
		f.Fixes = oneFix(`Set the root type to "object"`, safety, func(plan *jsonedit.Plan) {
			setType(plan, root, "object")
			if root.Node.IsEmpty() && t.Profile.Knows(provider.RootProperties) {
				plan.Append(root.Node, jsonedit.Object().Named("properties"))
			}
		})
		p.Report(blameMisspelling(f, root, keyword.Type))
		return
	}
	f.At, f.Problem = diagnostics.Value(declared), "the root type is "+validate.Show(declared)+`, not "object"`
	if root.Types&keyword.Object != 0 || root.Types == 0 || root.Has(keyword.Properties) {
		safety := diagnostics.IfRefused
		if root.Types == keyword.Object && declared.Len() == 1 {
			safety = diagnostics.Safe
		}
		f.Fixes = replacement(`Set the root type to "object"`, safety, declared, object)
	} else if f.Remedy = "Make it a parameter of an object"; len(t.Refs) == 0 {
		f.Fixes = replacement(`Make it the parameter "value" of an object`, diagnostics.Manual, root.Node, jsonedit.Object(object.Named("type"),
			jsonedit.Object(jsonedit.Copy(root.Node).Named("value")).Named("properties"), jsonedit.Strings("value").Named("required")))
	}
	p.Report(f)
}
