package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/convert"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/validate"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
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
	isUsual := t.Shape == provider.AnthropicShape && (tag.Kind() <= jsontree.Null || tag.Str() == "custom")
	if t.Kind != tooldoc.Function || isUsual || owner == nil || !owner.Knows(provider.ToolType) || isFlattened(t) {
		return
	}
	f := diagnostics.Finding{At: diagnostics.Value(tag), Problem: "its type is " + validate.Show(tag), Objection: owner.On(provider.ToolType)}
	switch isLegacyFunction := t.Shape == provider.OpenAIShape && t.Node == t.Entry; {
	case t.Shape == provider.GeminiShape:
		if t.IsDeclared() || !p.Doc.Request.Has("contents") {
			return
		}
		f = unwrapped(t, f, `{"functionDeclarations": [...]}`, convert.Declarations(jsonedit.Copy(t.Entry)))
	case t.Shape == provider.BedrockShape:
		if t.Node != t.Entry || p.Doc.List.Parent().Key() != "toolConfig" {
			return
		}
		f = unwrapped(t, f, `{"toolSpec": {...}}`, jsonedit.Object(jsonedit.Copy(t.Entry).Named("toolSpec")))
	case t.Shape == provider.OpenAIShape && !isLegacyFunction && p.Doc.List.Key() == "functions" && p.Doc.IsRequest():
		f.At = diagnostics.Key(t.Node)
		f.Problem = "it is wrapped like an entry of tools, but stands in functions"
		f.Remedy = `Rename the request's "functions" to "tools"`
	case t.Shape == provider.AnthropicShape:
		f.Remedy, f.Fixes = `Remove it, or write "custom"`, removalOfKey(tag)
	case isLegacyFunction && (p.Doc.List.Key() != "tools" || !p.Doc.IsRequest()), tag.Str() == "function":
		return
	case isLegacyFunction:
		f = unwrapped(t, f, `{"type": "function", "function": {...}}`,
			jsonedit.Object(jsonedit.String("function").Named("type"), jsonedit.Copy(t.Entry).Named("function")))
	case tag.Exists():
		f.Remedy, f.Fixes = `Write "function"`, correction(tag, "function")
	default:
		f.At, f.Problem, f.Remedy = diagnostics.Lacking(t.Entry), "it has no type", `Add "type": "function"`
		f.Fixes = oneFix(f.Remedy, diagnostics.Unsafe, func(plan *jsonedit.Plan) {
			plan.Prepend(t.Entry, jsonedit.String("function").Named("type"))
		})
	}
	p.Report(f)
}

func unwrapped(t *tooldoc.Tool, f diagnostics.Finding, form string, wrapped jsonedit.Value) diagnostics.Finding {
	f.At, f.Problem, f.Remedy = diagnostics.LackingIn(t), "it is a bare function in a request's tools", "Wrap it as "+form
	f.Fixes = replacement("Wrap the function", diagnostics.Unsafe, t.Entry, wrapped)
	return f
}
