package rules

import (
	"tooldef/diagnostics"
)

func init() {
	register(&diagnostics.Rule{
		Name:     "trailing-comma",
		Summary:  "A comma follows the last member or element",
		Why:      "JSON allows no comma before a closing bracket. This is the one syntax error that fix-all repairs.",
		Severity: diagnostics.Error,
		Syntax:   true,
		Document: func(p *diagnostics.Pass) { reportSyntax(p, true) },
	})
}
