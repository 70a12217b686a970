package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "syntax-error",
		Summary: "The file is not JSON, or is past a limit",
		Why: "No provider reads a file that is not JSON. The message names the cause: a comment, single or curly " +
			"quotes, a Python literal, JSON Lines, another encoding, or a half-typed line. Until it is mended, " +
			"fix-all leaves the file alone.",
		Severity: diagnostics.Error,
		Syntax:   true,
		Document: checkSyntax,
	})
}

func checkSyntax(p *diagnostics.Pass) {
	reportSyntax(p, false)
	if p.Doc.Overflows {
		p.Report(diagnostics.Finding{
			At:      wholeList(p.Doc),
			Problem: "The file lists over " + wording.Count(tooldoc.MaxTools, "tool"),
			Effect:  "it was not checked",
			Remedy:  "Split it",
		})
	}
}

// reportSyntax reports either the parser's trailing commas or all its other errors.
func reportSyntax(p *diagnostics.Pass, trailingCommas bool) {
	for _, err := range p.Doc.Errors {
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
