package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "unused-definition",
		Summary: "No reference leads to a definition",
		Why: "It is sent with every request, and describes no parameter. Converters from OpenAPI often copy all of an " +
			"API's schemas into each tool. Inside it, only what a target refuses is reported.",
		Severity: diagnostics.Warning,
		Tool:     checkUnusedDefinitions,
	})
}

func checkUnusedDefinitions(p *diagnostics.Pass, t *tooldoc.Tool) {
	unused := t.UnusedDefinitions()
	if unused == nil {
		return
	}
	// They go together, since one may refer to another.
	removeAll := diagnostics.Fix{
		Title:  "Remove the definition",
		Safety: diagnostics.Unsafe,
		Change: func(plan *jsonedit.Plan) { removeDefinitions(plan, unused) },
	}
	if len(unused) > 1 {
		removeAll.Title = "Remove the tool's " + wording.Count(len(unused), "unused definition")
		removeAll = removeAll.Share()
	}
	for _, definition := range unused {
		p.Report(diagnostics.Finding{
			At:          diagnostics.Key(definition.Node),
			Problem:     "no parameter uses it",
			Effect:      "it wastes about " + wording.Count(tooldoc.EstimateTokens(definition.Node), "token") + " in every request",
			Remedy:      "Remove it",
			Fixes:       func() []diagnostics.Fix { return []diagnostics.Fix{removeAll} },
			HidesInside: true,
		})
	}
}
