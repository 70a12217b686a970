package fix

import "tooldef/diagnostics"

// Selection says which fixes to apply. The zero Selection is every safe fix.
type Selection struct {
	// Unsafe adds every unsafe fix, and Extend those of the named rules and groups.
	Unsafe bool
	Extend []string
	// Only narrows the loop to one rule or group, which the user asked for by name: its unsafe fixes run too.
	Only string
	// Where, if set, narrows it to the findings for which it is true.
	Where func(*diagnostics.Diagnostic) bool
	// Choose, if set, picks each finding's fix in place of all the above.
	Choose func(*diagnostics.Diagnostic) (diagnostics.Fix, bool)
}

// FixFor returns the fix that the selection would apply to a finding.
func (s Selection) FixFor(d *diagnostics.Diagnostic) (diagnostics.Fix, bool) {
	if s.Choose != nil {
		return s.Choose(d)
	}
	for _, selected := range s.selectedIn(d) {
		fixes := selected.AllFixes()
		if len(fixes) == 0 {
			continue
		}
		safety := fixes[0].Safety
		if safety == diagnostics.IfRefused {
			safety = diagnostics.Manual
			if d.IsRefusal() {
				safety = diagnostics.Unsafe
			}
		}
		if safety <= s.riskiestAllowed(selected.Rule) {
			return fixes[0], true
		}
	}
	return diagnostics.Fix{}, false
}

// selectedIn returns a finding and the group's finding that it hides, as far as they are selected.
func (s Selection) selectedIn(d *diagnostics.Diagnostic) (selected []*diagnostics.Diagnostic) {
	for ; d != nil; d = d.Covered {
		isAskedFor := s.Only == "" || d.Rule.Is(s.Only)
		passesFilter := s.Where == nil || s.Where(d)
		if isAskedFor && passesFilter {
			selected = append(selected, d)
		}
	}
	return selected
}

// riskiestAllowed returns the least safe grade of fix that the selection takes from a rule.
func (s Selection) riskiestAllowed(rule *diagnostics.Rule) diagnostics.Safety {
	switch {
	case s.Only != "":
		return diagnostics.OnRequest
	case s.Unsafe, rule.IsAny(s.Extend):
		return diagnostics.Unsafe
	}
	return diagnostics.Safe
}
