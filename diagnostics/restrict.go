package diagnostics

import (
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
			if !d.mayOffer(fix, doubt) {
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

// mayOffer reports whether a fix can be written, and is right whatever the unknown parts hold.
func (d *Diagnostic) mayOffer(fix Fix, doubt doubt) bool {
	if fix.Shared != nil {
		return doubt != fixInDoubt && fix.Shared.isPossible()
	}
	plan := fix.Plan()
	mayBeWrong := doubt == fixInDoubt && !plan.OnlyRemoves(d.At.Node)
	return !mayBeWrong && plan.IsPossible()
}
