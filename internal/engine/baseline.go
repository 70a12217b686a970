package engine

import (
	"slices"

	"tooldef/diagnostics"
	"tooldef/internal/config"
)

// Baseline returns the narrowest ignores that drop a text's warnings, and none of its errors.
func Baseline(source string, settings config.Settings) (baseline []diagnostics.Ignore) {
	seen := map[diagnostics.Ignore]bool{}
	// Dropping a warning can uncover one that it hid, so this takes rounds.
	for {
		added := ignoresForWarnings(Analyze(source, settings).Diagnostics, seen)
		if len(added) == 0 {
			return baseline
		}
		baseline = append(baseline, added...)
		settings.Rules.Ignores = slices.Concat(settings.Rules.Ignores, added)
	}
}

func ignoresForWarnings(found []*diagnostics.Diagnostic, seen map[diagnostics.Ignore]bool) (ignores []diagnostics.Ignore) {
	errorsByRule := map[*diagnostics.Rule][]*diagnostics.Diagnostic{}
	for _, d := range found {
		if d.Severity == diagnostics.Error {
			errorsByRule[d.Rule] = append(errorsByRule[d.Rule], d)
		}
	}
	for _, d := range found {
		ignore := diagnostics.Ignore{Rule: d.Rule.Name, Tool: d.ToolName(), Parameter: d.Parameter()}
		if d.Severity != diagnostics.Warning || d.Rule.IsNotice() || seen[ignore] {
			continue
		}
		seen[ignore] = true
		if !slices.ContainsFunc(errorsByRule[d.Rule], ignore.Matches) {
			ignores = append(ignores, ignore)
		}
	}
	return ignores
}
