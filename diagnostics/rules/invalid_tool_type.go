package rules

import (
	"slices"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/validate"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "invalid-tool-type",
		Summary: "A tool's type or wrapper is wrong for its provider",
		Why: "OpenAI's tools have the type function. Anthropic's have no type, or custom. In a request, " +
			"Gemini wants functions inside functionDeclarations, and Bedrock inside toolSpec.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.ToolType},
		Tool:     checkToolType,
	})
}

func checkToolType(p *diagnostics.Pass, t *tooldoc.Tool) {
	owner, tag := t.Owner(), t.Type
	isOptionalType := tag.Kind() <= jsontree.Null || tag.Str() == t.Shape.OptionalType
	isUsual := t.Shape.OptionalType != "" && isOptionalType
	if t.Kind != tooldoc.Function || isUsual || owner == nil || !owner.Knows(provider.ToolType) || isFlattened(t) {
		return
	}
	f := diagnostics.Finding{At: diagnostics.Value(tag), Problem: "its type is " + validate.Show(tag), Objection: owner.On(provider.ToolType)}
	list, isBare := p.Doc.List, t.Node == t.Entry
	isLegacyFunction := t.Shape.LegacyList != "" && isBare
	isInLegacyList := t.Shape.LegacyList != "" && list.Key() == t.Shape.LegacyList && p.Doc.IsRequest()
	switch {
	case t.Shape.Group != "":
		if t.IsDeclared() || !p.Doc.Request.Has("contents") {
			return
		}
		f = unwrapped(t, f, `{"`+t.Shape.Group+`": [...]}`, t.Shape.Grouped(jsonedit.Copy(t.Entry)))
	case t.Shape.ListHolder != "":
		if !isBare || list.Parent().Key() != t.Shape.ListHolder {
			return
		}
		f = unwrapped(t, f, `{"`+t.Shape.Wrapper+`": {...}}`, t.Shape.Wrapped(jsonedit.Copy(t.Entry)))
	case isInLegacyList && !isBare:
		f.At = diagnostics.Key(t.Node)
		f.Problem = "it is wrapped like an entry of tools, but stands in " + list.Key()
		f.Remedy = "Rename the request's " + wording.Quote(list.Key()) + ` to "tools"`
	case t.Shape.OptionalType != "":
		f.Remedy, f.Fixes = "Remove it, or write "+wording.Quote(t.Shape.OptionalType), removalOfKey(tag)
	case tag.Str() == t.Shape.Type:
		return
	case isLegacyFunction:
		if list.Key() != "tools" || !p.Doc.IsRequest() {
			return
		}
		f = unwrapped(t, f, `{"type": "`+t.Shape.Type+`", "`+t.Shape.Wrapper+`": {...}}`, t.Shape.Wrapped(jsonedit.Copy(t.Entry)))
	case tag.Exists():
		f.Remedy, f.Fixes = "Write "+wording.Quote(t.Shape.Type), correction(tag, t.Shape.Type)
	default:
		f.At, f.Problem, f.Remedy = diagnostics.Lacking(t.Entry), "it has no type", `Add "type": `+wording.Quote(t.Shape.Type)
		f.Fixes = oneFix(f.Remedy, diagnostics.Unsafe, func(plan *jsonedit.Plan) {
			plan.Prepend(t.Entry, jsonedit.String(t.Shape.Type).Named("type"))
		})
	}
	if isAppsOwnType(t) {
		f.Objection, f.Fixes = f.Objection.Softened(), byHand(f.Fixes)
	}
	p.Report(f)
}

// isAppsOwnType reports whether a tool in a plain list has a type that is no slip for a provider's, such as "api".
// Like an app's own key, it may be changed before the tool is sent.
func isAppsOwnType(t *tooldoc.Tool) bool {
	written := t.Type.Str()
	providers := []string{"function", "custom", "object", "tool"}
	isSlip := slices.Contains(providers, written) || wording.Nearest(written, slices.Values(providers)) != ""
	return t.Document.Certainty == tooldoc.ProviderTools && written != "" && !isSlip
}

func unwrapped(t *tooldoc.Tool, f diagnostics.Finding, form string, wrapped jsonedit.Value) diagnostics.Finding {
	f.At, f.Problem, f.Remedy = diagnostics.LackingIn(t), "it is a bare function in a request's tools", "Wrap it as "+form
	f.Fixes = replacement("Wrap the function", diagnostics.Unsafe, t.Entry, wrapped)
	return f
}
