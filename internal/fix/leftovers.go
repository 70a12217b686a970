package fix

import (
	"cmp"
	"maps"
	"slices"

	"tooldef/diagnostics"
	"tooldef/internal/wording"
)

// Leftovers counts the constructs that a bulk run was asked to remove, but left to the author.
type Leftovers map[diagnostics.Dilemma]int

// Leftovers counts them among the findings that remain after the selection has run.
func (s Selection) Leftovers(remaining []*diagnostics.Diagnostic) Leftovers {
	left := Leftovers{}
	for _, d := range remaining {
		for _, selected := range s.selectedIn(d) {
			if s.riskiestAllowed(selected.Rule) == diagnostics.Safe {
				continue
			}
			if fixes := selected.AllFixes(); len(fixes) > 0 && fixes[0].Dilemma != (diagnostics.Dilemma{}) {
				left[fixes[0].Dilemma]++
				break
			}
		}
	}
	return left
}

// Add adds the counts of another run.
func (l *Leftovers) Add(other Leftovers) {
	if *l == nil {
		*l = Leftovers{}
	}
	for dilemma, count := range other {
		(*l)[dilemma] += count
	}
}

// String says how many were left and why, the commonest first. It is "" if none was.
func (l Leftovers) String() string {
	if len(l) == 0 {
		return ""
	}
	commonestFirst := func(a, b diagnostics.Dilemma) int {
		return cmp.Or(cmp.Compare(l[b], l[a]), cmp.Compare(a.Noun, b.Noun))
	}
	var parts []string
	for _, dilemma := range slices.SortedFunc(maps.Keys(l), commonestFirst) {
		parts = append(parts, wording.Count(l[dilemma], dilemma.Noun)+" ("+dilemma.Why+")")
	}
	return "Left for you to decide: " + wording.List(parts, "and") + "."
}
