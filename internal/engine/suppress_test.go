package engine_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tooldef/diagnostics"
	"tooldef/diagnostics/rules"
	"tooldef/internal/config"
	"tooldef/internal/engine"
)

func worst(found []*diagnostics.Diagnostic) (severity diagnostics.Severity) {
	for _, d := range found {
		severity = max(severity, d.Severity)
	}
	return severity
}

// standsFor reports whether a finding that is shown is about the same mistake as another, and at least as grave.
func standsFor(shown, other *diagnostics.Diagnostic) bool {
	isSameMistake := shown.Cause.Or(shown.At.Node) == other.Cause.Or(other.At.Node)
	isInside := shown.HidesInside && shown.At.Node.Contains(other.Cause.Or(other.At.Node))
	return (isSameMistake || isInside) && shown.Severity >= other.Severity
}

// drawChoices mixes rules, --select, --ignore and ignore entries over the rules that have something to say.
func drawChoices(c draws, a *engine.Analysis) diagnostics.Options {
	options := a.Settings.Rules
	options.Severities = map[string]diagnostics.Severity{}
	for _, name := range rules.Names() {
		alone := a.Settings.Rules
		alone.Select = []string{name}
		if found, _ := diagnostics.Run(a.Documents, rules.All(), alone); len(found) == 0 {
			continue
		}
		switch c.IntN(6) {
		case 1, 2, 3:
			options.Severities[name] = diagnostics.Severity(c.IntN(len(diagnostics.SeverityNames)))
		case 4:
			options.Ignores = append(options.Ignores, diagnostics.Ignore{Rule: name})
		}
		if c.IntN(3) == 1 {
			options.Select = append(options.Select, name)
		}
	}
	return options
}

func TestHidingNeverLowersTheWorstSeverity(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		plain := drawAnalysis(t)
		settings := plain.Settings
		settings.Rules = drawChoices(draws{t}, plain)
		a := engine.Analyze(plain.Source(), settings)
		for _, rule := range rules.All() {
			alone, _ := diagnostics.Run(a.Documents, []*diagnostics.Rule{rule}, settings.Rules)
			for _, d := range alone {
				if !slices.ContainsFunc(a.Diagnostics, func(shown *diagnostics.Diagnostic) bool { return standsFor(shown, d) }) {
					t.Fatalf("under %+v, a lesser finding hides this %s: %s", settings.Rules, d.Severity, d.Message())
				}
			}
		}
	})
}

// A rule that kept silent for another would pass the test above, so this one asks the text.
func TestMisspellingAKeywordIsNoBetterThanLeavingItOut(t *testing.T) {
	slips := [][2]string{
		{"type", "typ"}, {"items", "item"}, {"properties", "propertes"}, {"required", "requried"},
		{"additionalProperties", "additionalPropertes"}, {"description", "descripton"},
	}
	rapid.Check(t, func(t *rapid.T) {
		c, plain := draws{t}, drawAnalysis(t)
		slip := slips[c.IntN(len(slips))]
		tool := &plain.Documents[0].Tools[c.IntN(len(plain.Documents[0].Tools))]
		for i := range tool.Schemas {
			member := tool.Schemas[i].Node.Get(slip[0])
			if !member.Exists() {
				continue
			}
			withKey := func(key string) *engine.Analysis {
				source, span := plain.Source(), member.KeySpan()
				return engine.Analyze(source[:span.Start]+`"`+key+`"`+source[span.End:], plain.Settings)
			}
			if misspelt, absent := withKey(slip[1]), withKey("x-other"); worst(misspelt.Diagnostics) < worst(absent.Diagnostics) {
				t.Fatalf("%s at %s hides %q", slip[1], member.Pointer(), messagesFrom(absent, worst(absent.Diagnostics)))
			}
		}
	})
}

func TestOneMistakeShowsItsGravestFinding(t *testing.T) {
	const labels = `"name": "find", "description": "Looks up one record by its key."`
	parameter := func(schema string) string {
		return `{"type": "object", "required": ["a"], "properties": {"a": {"description": "The key.", ` + schema + `}}}`
	}
	anthropic := func(schema string) string { return `{` + labels + `, "input_schema": ` + schema + `}` }
	openAI := func(schema string) string {
		return `{"type": "function", "function": {` + labels + `, "parameters": ` + schema + `}}`
	}
	for _, c := range []struct{ source, config, want string }{
		{anthropic(`{"typ": "object", "properties": {}}`), `{}`, "error root-type"},
		{anthropic(parameter(`"typ": "string"`)), `{}`, "warning unknown-keyword"},
		{anthropic(parameter(`"typ": "string"`)), `{"rules": {"unknown-keyword": "off"}}`, "warning missing-type"},
		{openAI(parameter(`"type": "array", "item": {"type": "string"}`)), `{}`, "error missing-items"},
		{anthropic(parameter(`"type": "integer", "default": "abc"`)), `{}`, "warning invalid-default"},
		{anthropic(parameter(`"type": "integer", "default": "abc"`)), `{"rules": {"portable": "error"}}`, "error portable-default"},
		{openAI(parameter(`"type": "integer", "default": 3`)), `{}`, ""},
		{openAI(parameter(`"type": "integer", "default": 3`)), `{"extendSafeFixes": ["portable"]}`, "warning portable-default"},
		{openAI(parameter(`"type": "integer", "default": 3`)), `{"extendSafeFixes": ["portable"], "portable": false}`, ""},
	} {
		layer, _ := config.Parse(c.config, "")
		var got []string
		for _, d := range engine.Analyze(c.source, layer.SettingsFor("a.tools.json")).Diagnostics {
			got = append(got, d.Severity.String()+" "+d.Rule.Name)
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s under %s gives %q, want %q", c.source, c.config, got, c.want)
		}
	}
}
