package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
	"tooldef/internal/validate"
)

func init() {
	register(&diagnostics.Rule{
		Name:     "invalid-tool-type",
		Summary:  "A tool's type is wrong for its provider",
		Why:      "OpenAI's tools have the type function. Anthropic's have no type, or custom.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.ToolType},
		Tool:     checkToolType,
	})
}

func checkToolType(p *diagnostics.Pass, t *tooldoc.Tool) {
	owner, tag := t.Owner(), t.Type
	if t.Kind != tooldoc.Function || owner == nil || !owner.Knows(provider.ToolType) || isFlattened(t) {
		return
	}
	f := diagnostics.Finding{At: diagnostics.Value(tag), Problem: "its type is " + validate.Show(tag), Objection: owner.On(provider.ToolType)}
	switch isLegacyFunction := t.Shape == provider.OpenAIShape && t.Node == t.Entry; {
	case t.Shape == provider.AnthropicShape:
		if tag.Kind() <= jsontree.Null || tag.Str() == "custom" {
			return
		}
		f.Remedy, f.Fixes = `Remove it, or write "custom"`, removalOfKey(tag)
	case isLegacyFunction && (p.Doc.List.Key() != "tools" || !p.Doc.IsRequest()), tag.Str() == "function":
		return
	case isLegacyFunction:
		f.At, f.Problem, f.Remedy = diagnostics.LackingIn(t), "it is a bare function in a request's tools", `Wrap it as {"type": "function", "function": {...}}`
		f.Fixes = replacement("Wrap the function", diagnostics.Unsafe, t.Entry, jsonedit.Object(jsonedit.String("function").Named("type"), jsonedit.Copy(t.Entry).Named("function")))
	case tag.Exists():
		f.Remedy, f.Fixes = `Write "function"`, correction(tag, "function")
	default:
		f.At, f.Problem, f.Remedy = diagnostics.Lacking(t.Entry), "it has no type", `Add "type": "function"`
		f.Fixes = oneFix(f.Remedy, diagnostics.Unsafe, func(plan *jsonedit.Plan) { plan.Prepend(t.Entry, jsonedit.String("function").Named("type")) })
	}
	p.Report(f)
}
