package diagnostics

import (
	"tooldef/internal/jsonedit"
	"tooldef/internal/text"
)

// restrictFixes keeps a finding's fixes to those that can be written in its file, and in a found file to one click.
func (p *Pass) restrictFixes(d *Diagnostic, doubt doubt) {
	tree, offered, isFound := p.Doc.Tree, d.Fixes, p.Doc.IsFound
	isPlainJSON := !tree.IsCode() && !tree.HasComment(text.Span{End: len(tree.Source)})
	isUnrestricted := isPlainJSON && !isFound
	if offered == nil || isUnrestricted {
		return
	}
	d.Fixes = func() (fixes []Fix) {
		// Only the best fix may run in bulk, so the next one does not take its place.
		isManual := isFound
		for _, fix := range offered() {
			var plan jsonedit.Plan
			fix.Change(&plan)
			mayBeWrong := doubt == fixInDoubt && !plan.OnlyRemoves(d.At.Node)
			if mayBeWrong || !plan.IsPossible() {
				isManual = true
				continue
			}
			if isManual {
				fix.Safety = Manual
			}
			fixes = append(fixes, fix)
		}
		return fixes
	}
}
