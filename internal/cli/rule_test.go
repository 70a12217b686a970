package cli

import (
	"os"
	"strings"
	"testing"

	"tooldef/diagnostics"
	"tooldef/diagnostics/rules"
)

func TestEachRuleThatGivesAnErrorIsListedSo(t *testing.T) {
	seen := 0
	for _, rule := range rules.All() {
		fixture, _ := os.ReadFile("../../diagnostics/rules/testdata/" + rule.Name + ".txtar") // a notice has none
		if rule.Severity == diagnostics.Error || !strings.Contains(string(fixture), "\nerror on ") {
			continue
		}
		seen++
		if !canRiseToError(rule) {
			t.Errorf("%s gives an error in its fixture, but no fact in its Checks is a refusal", rule.Name)
		}
	}
	if seen == 0 {
		t.Error("no fixture holds an error")
	}
}
