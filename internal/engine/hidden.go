package engine

import (
	"slices"

	"tooldef/diagnostics"
	"tooldef/diagnostics/rules"
)

// Hidden returns the findings that the settings hide, as far as a target may object to them.
// It analyses the text again if such a rule is turned off.
func (a *Analysis) Hidden() []*diagnostics.Diagnostic {
	var turnedOff []string
	for _, rule := range rules.All() {
		if len(rule.Checks) > 0 && rule.Group == "" && !a.Settings.Rules.Enables(rule) {
			turnedOff = append(turnedOff, rule.Name)
		}
	}
	if turnedOff == nil {
		return a.Ignored
	}
	settings := a.Settings
	settings.Rules = diagnostics.Options{Select: turnedOff}
	return slices.Concat(a.Ignored, Analyze(a.Source(), settings).Diagnostics)
}
