package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "syntax-error",
		Summary: "The file is not JSON",
		Why: "No provider reads a file that is not JSON. The message names the cause: a comment, single or curly " +
			"quotes, a Python literal, JSON Lines, another encoding, or a half-typed line. Until it is mended, " +
			"fix-all leaves the file alone.",
		Severity: diagnostics.Error,
		Syntax:   true,
		Document: func(p *diagnostics.Pass) { reportSyntax(p, false) },
	})
}

func reportSyntax(p *diagnostics.Pass, trailingCommas bool) {
	for _, err := range p.Doc.Tree.Errors {
		if err.TrailingComma != trailingCommas {
			continue
		}
		f := diagnostics.Finding{At: diagnostics.Within(err.Node, err.Span), Problem: err.Problem, Remedy: err.Remedy}
		if err.Repair != nil {
			f.Fixes = oneFix(err.Remedy, diagnostics.SafeIf(err.TrailingComma), func(plan *jsonedit.Plan) { plan.Splice(err.Node, *err.Repair) })
		}
		p.Report(f)
	}
}
