package engine_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tooldef/diagnostics"
	"tooldef/internal/config"
	"tooldef/internal/engine"
	"tooldef/internal/fix"
	"tooldef/internal/provider"
	"tooldef/internal/shape"
	"tooldef/internal/testing/promises"
	"tooldef/internal/tooldoc"
)

func TestAcceptedRequestsHaveNoError(t *testing.T) {
	for path, source := range promises.Corpus(t, "recorded/*/accepted/*") {
		a := engine.Analyze(source, config.Settings{})
		owner := provider.Target(filepath.Base(filepath.Dir(filepath.Dir(path))))
		if errors := messagesFrom(a, diagnostics.Error); errors != nil || !slices.Equal(a.Documents[0].Targets, []provider.Target{owner}) {
			t.Errorf("%s, for %v: %q", path, a.Documents[0].Targets, errors)
		}
	}
}

func TestRefusedRequestsAreFlaggedForTheRecordedReason(t *testing.T) {
	reasons := map[string]string{
		"does not match the expected shape":     "error schema-not-object",
		"property 'properties' is not":          "error boolean-schema",
		"input_schema.type:":                    "error root-type",
		"Circular reference":                    "error recursive-schema",
		"oo many":                               "error strict-limit",
		"too complex":                           "warning strict-limit",
		"including every key":                   "error optional-parameter",
		"'additionalProperties' is required to": "error open-object",
	}
	refused, checked := promises.Corpus(t, "recorded/*/rejected/*"), 0
	for row := range strings.Lines(promises.Corpus(t, "MANIFEST.tsv")["MANIFEST.tsv"]) {
		name, rest, _ := strings.Cut(row, "\t")
		for recorded, want := range reasons {
			if !strings.Contains(name, "/rejected/") || !strings.Contains(rest, recorded) {
				continue
			}
			checked++
			a := engine.Analyze(refused[filepath.FromSlash(name)], config.Settings{})
			if !slices.ContainsFunc(a.Diagnostics, func(d *diagnostics.Diagnostic) bool { return d.Severity.String()+" "+d.Rule.Name == want }) {
				t.Errorf("%s lacks %s: %q", name, want, messagesFrom(a, diagnostics.Warning))
			}
		}
	}
	if checked != len(refused) {
		t.Errorf("%d of %d refused requests have a known reason", checked, len(refused))
	}
}

func TestCorpusKeepsThePromises(t *testing.T) {
	everyone := config.Settings{Rules: diagnostics.Options{Groups: map[string]bool{diagnostics.Portable: true}}}
	everyone.Document.Targets = slices.DeleteFunc(provider.Targets(), provider.Target.IsStrict) // those turn the portable group off
	for path, source := range promises.Corpus(t, "files/*/*", "recorded/*/*/*") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			for _, settings := range []config.Settings{{}, everyone} {
				a := engine.Analyze(source, settings)
				if err := promises.All(a, max(1, min(30, 300_000/len(source)))); err != nil {
					t.Error(err)
				}
				if err := promises.SameInEveryLayout(a); err != nil {
					t.Error(err)
				}
			}
			for _, to := range shape.All {
				if err := promises.Conversion(source, tooldoc.Options{}, to); err != nil {
					t.Error(err)
				}
			}
			a := engine.Analyze(source, config.Settings{})
			fixed, _ := a.Fix(fix.Selection{})
			if before, after := messagesFrom(a, diagnostics.Error), messagesFrom(fixed.After, diagnostics.Error); len(after) > len(before) {
				t.Errorf("fixing adds errors: %q", after)
			}
			if strings.Contains(path, "NOT-TOOLS") && len(a.Diagnostics) > 0 {
				t.Errorf("another program's file has findings: %q", messagesFrom(a, diagnostics.Hint))
			}
		})
	}
}
