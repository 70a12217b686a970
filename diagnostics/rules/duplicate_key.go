package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsontree"
	"tooldef/internal/wording"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "duplicate-key",
		Summary: "An object has the same key twice",
		Why: "Most parsers keep the last value and drop the first without a word, and some keep the first. The other " +
			"fixes in a tool wait until its duplicates are gone.",
		Severity: diagnostics.Warning,
		Syntax:   true,
		Document: checkDuplicateKeys,
	})
}

func checkDuplicateKeys(p *diagnostics.Pass) {
	for _, duplicate := range p.Doc.Duplicates {
		earlier, later := duplicate.Earlier, duplicate.Later
		tool := p.Doc.ToolAt(later)
		isInGuessedTool := tool != nil && tool.Entry.IsGuessed()
		if isInGuessedTool || later.Parent().IsGuessed() {
			continue
		}
		f := diagnostics.Finding{
			At:      diagnostics.Within(later, later.KeySpan()),
			Problem: "the key " + wording.Quote(later.Key()) + " appears twice",
			Effect:  "a parser drops one of the values",
			Remedy:  "Keep one",
			Related: &diagnostics.Related{Span: earlier.KeySpan(), Message: "The earlier one is here"},
		}
		if !later.Parent().HasSyntaxError() {
			f.Fixes = func() []diagnostics.Fix {
				if jsontree.Equal(earlier, later) {
					return removeFix("Remove the repeated key", diagnostics.Safe, later)()
				}
				return joinFixes(removeFix("Keep this value, and remove the earlier one", diagnostics.Manual, earlier),
					removeFix("Keep the earlier value, and remove this one", diagnostics.Manual, later))()
			}
		}
		p.Report(f)
	}
}
