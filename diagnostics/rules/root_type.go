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
		Consults: keyword.SetOf(keyword.Type, keyword.Unknown),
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
		return // it means object, however it is spelt
	}
	f := diagnostics.Finding{
		Objection: t.Profile.On(provider.RootType),
		Effect:    "some providers would refuse it",
		Remedy:    `Set "type": "object"`,
	}
	if declared.Exists() {
		reportOtherRootType(p, root, f)
	} else {
		reportMissingRootType(p, root, f)
	}
}

const setRootType = `Set the root type to "object"`

func reportMissingRootType(p *diagnostics.Pass, root *tooldoc.Schema, f diagnostics.Finding) {
	t := root.Tool
	f.At, f.Problem = diagnostics.Lacking(root.Node), "the root schema has no type"
	if root.Node.IsEmpty() {
		f.Objection = t.Profile.On(provider.EmptyRoot)
	}
	mustBeClosed := t.Profile.On(provider.OpenObject).Exists() // so that an object alone would be refused
	staysAccepted := root.Node.IsEmpty() && !mustBeClosed
	safety := diagnostics.SafeIf(staysAccepted || root.Has(keyword.Properties))
	if mayBeReferredTo(root) { // a call is always an object, but a nested value need not be
		safety = diagnostics.IfRefused
	}
	f.Fixes = oneFix(setRootType, safety, func(plan *jsonedit.Plan) {
		setType(plan, root, "object")
		if root.Node.IsEmpty() && t.Profile.Knows(provider.RootProperties) {
			plan.Append(root.Node, jsonedit.Object().Named("properties"))
		}
	})
	p.Report(blameMisspelling(f, root, keyword.Type))
}

func mayBeReferredTo(root *tooldoc.Schema) bool {
	t := root.Tool
	return t.HasDynamicRef() || t.HasHiddenRef || slices.ContainsFunc(t.Refs, func(ref tooldoc.Ref) bool { return ref.To == root })
}

func reportOtherRootType(p *diagnostics.Pass, root *tooldoc.Schema, f diagnostics.Finding) {
	declared, object := root.Get(keyword.Type), rewrite.TypeName(root.Tool, "object")
	f.At, f.Problem = diagnostics.Value(declared), "the root type is "+validate.Show(declared)+`, not "object"`
	switch {
	case root.Types == keyword.Object && declared.Len() == 1:
		f.Fixes = replaceFix(setRootType, diagnostics.Safe, declared, object)
	case root.Types&keyword.Object != 0, root.Types == 0, root.Has(keyword.Properties):
		f.Fixes = replaceFix(setRootType, diagnostics.IfRefused, declared, object)
	default:
		f.Remedy = "Make it a parameter of an object"
		if len(root.Tool.Refs) == 0 { // or they would point at the wrong places
			properties := jsonedit.Object(jsonedit.Copy(root.Node).Named("value"))
			wrapper := jsonedit.Object(object.Named("type"), properties.Named("properties"), jsonedit.Strings("value").Named("required"))
			f.Fixes = replaceFix(`Make it the parameter "value" of an object`, diagnostics.Manual, root.Node, wrapper)
		}
	}
	p.Report(f)
}
