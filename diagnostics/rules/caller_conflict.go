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
		Name:    "caller-conflict",
		Summary: "A tool that code may call uses something that programmatic calls lack",
		Why: "A tool with a code execution caller cannot have a recursive schema, and is documented not to work with " +
			"strict or with disable_parallel_tool_use. Code calls the newer web tools by default, which needs a model " +
			"that can, and a recent version of code execution.",
		Severity:    diagnostics.Warning,
		Checks:      []provider.Check{provider.CallerRecursion, provider.CallerConflict, provider.CallerModel, provider.ImpliedCaller},
		OnlyIfKnown: true,
		Tool:        checkCallers,
	})
}

func checkCallers(p *diagnostics.Pass, t *tooldoc.Tool) {
	owner, callers := t.Owner(), t.Extra("allowed_callers")
	if owner == nil || !owner.Knows(provider.CallerConflict) {
		return
	}
	if t.Kind == tooldoc.Builtin && !callers.Exists() {
		checkImpliedCaller(p, t)
	}
	for caller := range callers.Elements() {
		if strings.HasPrefix(caller.Str(), "code_execution") {
			checkCodeCaller(p, t, caller)
			return
		}
	}
}

func checkCodeCaller(p *diagnostics.Pass, t *tooldoc.Tool, caller jsontree.Node) {
	owner := t.Owner()
	f := diagnostics.Finding{At: diagnostics.Value(caller), Objection: owner.On(provider.CallerConflict), Remedy: "Remove one of the two"}
	switch {
	case owner.Knows(provider.CallerModel):
		f.Problem, f.Objection = modelCannotCall(p.Doc), owner.On(provider.CallerModel)
		f.Remedy = `Allow only "direct"`
	case t.Kind != tooldoc.Function:
		return
	case slices.ContainsFunc(t.Refs, func(ref tooldoc.Ref) bool { return ref.Recursive }):
		f.Problem, f.Objection = "code may call it, but its schema is recursive", owner.On(provider.CallerRecursion)
	case t.Strict:
		f.Problem = "code may call it, but it is strict"
	case p.Doc.Choice.Node.Get("disable_parallel_tool_use").IsTrue():
		f.Problem = "code may call it, but tool_choice has disable_parallel_tool_use"
	default:
		return
	}
	p.Report(f)
}

func checkImpliedCaller(p *diagnostics.Pass, t *tooldoc.Tool) {
	owner := t.Owner()
	fact, objection := owner.Deciding(provider.ImpliedCaller, factLists(t.BuiltinType))
	if fact == nil {
		return
	}
	f := diagnostics.Finding{
		At:        diagnostics.LackingIn(t),
		Objection: objection,
		Remedy:    `Set "allowed_callers": ["direct"]`,
		Fixes: oneFix("Let only the model call it (code no longer filters its results)", diagnostics.Manual, func(plan *jsonedit.Plan) {
			plan.Append(t.Node, jsonedit.Strings("direct").Named("allowed_callers"))
		}),
	}
	// Types end in their date, so they sort by age. A function, which has none, sorts first.
	switch codeTool := p.Doc.ToolNamed(fact.Name); {
	case owner.Knows(provider.CallerModel):
		f.Problem, f.Objection = "by default "+modelCannotCall(p.Doc), owner.On(provider.CallerModel)
	case codeTool != nil && codeTool.BuiltinType < fact.Instead:
		f.Problem = "it brings " + fact.Instead + ", which clashes with the request's " + wording.Quote(fact.Name)
		f.Remedy = "Use that version"
		if codeTool.Kind == tooldoc.Builtin {
			f.Fixes = joinFixes(changeVersionFix(codeTool, fact.Instead), f.Fixes)
		} else {
			f.Remedy = "Rename that tool"
		}
	default:
		return
	}
	p.Report(f)
}

func modelCannotCall(doc *tooldoc.Document) string {
	return "code calls it, which the model " + wording.Quote(doc.Model) + " does not support"
}
