package rules_test

import (
	"strings"
	"testing"

	"tooldef/diagnostics"
	"tooldef/internal/engine"
)

func TestConsequenceShowsOnlyWhenItsCauseIsOff(t *testing.T) {
	for _, c := range []struct{ schema, cause, consequence string }{
		{`{"type": "object", "properties": {"id": {"type": "string", "description": "The key.", "required": true}}}`,
			"invalid-required", "missing-required"},
		{`{"type": "object", "properties": {"id": {"type": "string", "description": "The key."}, "required": ["id"]}}`,
			"misplaced-keyword", "missing-required"},
		{`{"type": "objcet", "properties": {}}`, "root-type", "unknown-type"},
	} {
		a := example{form: "schema", input: c.schema}.analyze()
		if got := ruleNames(a); got != c.cause {
			t.Errorf("%s gives %q, want only %s", c.schema, got, c.cause)
		}
		settings := a.Settings
		settings.Rules.Severities = map[string]diagnostics.Severity{c.cause: diagnostics.Off}
		if got := ruleNames(engine.Analyze(a.Source(), settings)); got != c.consequence {
			t.Errorf("%s without %s gives %q, want only %s", c.schema, c.cause, got, c.consequence)
		}
	}
}

func ruleNames(a *engine.Analysis) string {
	var names []string
	for _, d := range a.Diagnostics {
		names = append(names, d.Rule.Name)
	}
	return strings.Join(names, ", ")
}
