package rules

import (
	"slices"
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "request-conflict",
		Summary: "Another part of the request rules out one of its tools",
		Why: "Some tools do not go with a reasoning effort, a JSON response, cached content or a platform. Gemini takes " +
			"its own tools beside functions only on newer models, and only when asked to.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.SettingConflict, provider.MixedTools},
		Document: checkRequestConflicts,
	})
}

func checkRequestConflicts(p *diagnostics.Pass) {
	if !p.Doc.IsRequest() {
		return
	}
	kinds := kindsSent(p.Doc)
	for _, fact := range p.Doc.Owner.Each(provider.SettingConflict) {
		checkSetting(p, fact, kinds)
	}
	if slices.Contains(kinds, functionKind) {
		checkMixedTools(p, kinds)
	}
}

func checkSetting(p *diagnostics.Pass, fact *provider.Fact, kinds []string) {
	value := setting(p.Doc, fact.Setting)
	at := slices.IndexFunc(kinds, func(kind string) bool { return fact.Values == nil || fact.Lists(kind) })
	if at < 0 || !isInConflict(p.Doc, fact, value) {
		return
	}
	tools := kinds[at]
	if tools == functionKind {
		tools = "functions"
	}
	f := diagnostics.Finding{
		At:        diagnostics.Value(value),
		Problem:   "The request has " + tools + " while " + fact.Setting + " is " + wording.Quote(value.Str()),
		Objection: p.Doc.Owner.Where(provider.SettingConflict, func(other *provider.Fact) bool { return other == fact }),
		Remedy:    "Leave out one of the two",
	}
	if !value.Is(jsontree.String) {
		f.At = diagnostics.Lacking(p.Doc.List.Or(p.Doc.Request))
		f.Problem = "The request has " + tools + " while " + fact.Setting + " is left at the model's default"
	}
	if fact.Instead != "" {
		f.Remedy = "Set it to " + wording.Quote(fact.Instead)
		f.Fixes = changeSettingFix(p.Doc, fact.Setting, jsonedit.String(fact.Instead), wording.Quote(fact.Instead))
	}
	p.Report(f)
}

func isInConflict(doc *tooldoc.Document, fact *provider.Fact, value jsontree.Node) bool {
	if value.Str() != "" {
		return fact.Equals == nil || slices.Contains(fact.Equals, value.Str())
	}
	isLeftOut := !value.Exists() && isWholeRequest(doc)
	isUnset := isLeftOut || value.IsNull()
	return isUnset && slices.Contains(fact.Equals, "")
}

func checkMixedTools(p *diagnostics.Pass, kinds []string) {
	doc := p.Doc
	for _, kind := range kinds {
		fact, objection := doc.Owner.Deciding(provider.MixedTools, factLists(kind))
		if !objection.Exists() || !isWholeRequest(doc) {
			continue
		}
		f := diagnostics.Finding{
			At:        diagnostics.Lacking(doc.List),
			Problem:   "The request has " + kind + " beside functions",
			Objection: objection,
			Remedy:    "Use a newer model, or two requests",
		}
		if fact.Setting != "" {
			if !isOff(setting(doc, fact.Setting)) {
				continue
			}
			f.Remedy = "Except on Vertex, set " + fact.Setting + " to true"
			f.Fixes = changeSettingFix(doc, fact.Setting, jsonedit.Raw("true"), "true")
		}
		p.Report(f)
		return
	}
}

// changeSettingFix sets a member of the request, or of one of its members.
func changeSettingFix(doc *tooldoc.Document, path string, value jsonedit.Value, shown string) fixes {
	return oneFix("Set "+path+" to "+shown, diagnostics.Manual, func(plan *jsonedit.Plan) {
		outer, inner, isNested := strings.Cut(path, ".")
		switch old, holder := setting(doc, path), setting(doc, outer); {
		case old.Exists():
			plan.Replace(old, value)
		case !isNested:
			plan.Append(doc.Request, value.Named(path))
		case holder.Is(jsontree.Object):
			plan.Append(holder, value.Named(inner))
		default:
			plan.Set(doc.Request, outer, jsonedit.Object(value.Named(inner)))
		}
	})
}
