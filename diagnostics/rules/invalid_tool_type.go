package rules

import (
	"slices"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/validate"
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
	owner := t.Owner()
	if t.Kind != tooldoc.Function || hasOptionalType(t) || owner == nil || !owner.Knows(provider.ToolType) || isFlattened(t) {
		return
	}
	f := wrapperFinding(t)
	if f == nil {
		f = typeFinding(t)
	}
	if f == nil {
		return
	}
	f.Objection = owner.On(provider.ToolType)
	if isAppsOwnType(t) {
		f.Objection, f.Fixes = f.Objection.Softened(), manualOnly(f.Fixes)
	}
	p.Report(*f)
}

// hasOptionalType reports whether a tool leaves out the type that its shape does not need, or has it right.
func hasOptionalType(t *tooldoc.Tool) bool {
	isRight := !t.Type.IsSet() || t.Type.Str() == t.Shape.OptionalType
	return t.Shape.OptionalType != "" && isRight
}

// wrapperFinding returns the finding on a function that lacks the wrapper of its list, or has one too many, or nil.
func wrapperFinding(t *tooldoc.Tool) *diagnostics.Finding {
	s, doc, list := t.Shape, t.Document, t.Document.List
	hasTwoLists := s.LegacyList != "" && doc.IsRequest()
	switch {
	case s.Group != "" && !t.IsDeclared() && doc.Request.Has("contents"):
		return missingWrapperFinding(t, `{"`+s.Group+`": [...]}`, s.Grouped(jsonedit.Copy(t.Entry)))
	case s.ListHolder != "" && !t.IsWrapped() && list.Parent().Key() == s.ListHolder:
		return missingWrapperFinding(t, `{"`+s.Wrapper+`": {...}}`, s.Wrapped(jsonedit.Copy(t.Entry)))
	case hasTwoLists && list.Key() == "tools" && !t.IsWrapped() && t.Type.Str() != s.Type:
		return missingWrapperFinding(t, `{"type": "`+s.Type+`", "`+s.Wrapper+`": {...}}`, s.Wrapped(jsonedit.Copy(t.Entry)))
	case hasTwoLists && list.Key() == s.LegacyList && t.IsWrapped():
		return &diagnostics.Finding{
			At:      diagnostics.Key(t.Node),
			Problem: "it is wrapped like an entry of tools, but stands in " + list.Key(),
			Remedy:  "Rename the request's " + wording.Quote(list.Key()) + ` to "tools"`,
		}
	}
	return nil
}

// typeFinding returns the finding on a function's type, or nil.
func typeFinding(t *tooldoc.Tool) *diagnostics.Finding {
	s := t.Shape
	isLegacyFunction := s.LegacyList != "" && !t.IsWrapped()
	needsNoType := s.Group != "" || s.ListHolder != "" || isLegacyFunction
	hasRightType := s.OptionalType == "" && t.Type.Str() == s.Type
	if needsNoType || hasRightType {
		return nil
	}
	f := &diagnostics.Finding{At: diagnostics.Value(t.Type), Problem: "its type is " + validate.Show(t.Type)}
	switch {
	case s.OptionalType != "":
		f.Remedy, f.Fixes = "Remove it, or write "+wording.Quote(s.OptionalType), removeKeyFix(t.Type)
	case t.Type.Exists():
		f.Remedy, f.Fixes = "Write "+wording.Quote(s.Type), correctStringFix(t.Type, s.Type)
	default:
		f.At, f.Problem, f.Remedy = diagnostics.Lacking(t.Entry), "it has no type", `Add "type": `+wording.Quote(s.Type)
		f.Fixes = oneFix(f.Remedy, diagnostics.Unsafe, func(plan *jsonedit.Plan) {
			plan.Prepend(t.Entry, jsonedit.String(s.Type).Named("type"))
		})
	}
	return f
}

// isAppsOwnType reports whether a tool in a plain list has a type that is no typo for a provider's, such as "api".
// Like an app's own key, it may be changed before the tool is sent.
func isAppsOwnType(t *tooldoc.Tool) bool {
	written := t.Type.Str()
	providers := []string{"function", "custom", "object", "tool"}
	isTypo := slices.Contains(providers, written) || wording.Nearest(written, slices.Values(providers)) != ""
	return t.Document.Certainty == tooldoc.ProviderTools && written != "" && !isTypo
}

func missingWrapperFinding(t *tooldoc.Tool, form string, wrapped jsonedit.Value) *diagnostics.Finding {
	return &diagnostics.Finding{
		At:      diagnostics.LackingIn(t),
		Problem: "it is a bare function in a request's tools",
		Remedy:  "Wrap it as " + form,
		Fixes:   replaceFix("Wrap the function", diagnostics.Unsafe, t.Entry, wrapped),
	}
}
