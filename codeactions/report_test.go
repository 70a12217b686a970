package codeactions_test

import (
	"fmt"
	"strings"
	"testing"

	"tooldef/internal/testing/must"
	"tooldef/internal/testing/sample"
)

func reportOf(t *testing.T, marked, title string) string {
	t.Helper()
	a, offset := at(t, marked)
	action, _ := refactoring(a, offset, title)
	change, err := action.Apply()
	must.Succeed(t, err)
	return change.Report
}

func TestConversionReportsEveryLossGroupedAndChangesFirst(t *testing.T) {
	marked, dropped := "‸[", "\n\nDropped\n  \"title\" has no place in the Anthropic shape."
	for i := range 40 {
		marked += fmt.Sprintf(`{"name": "t%d", "title": "T", "inputSchema": {"type": "object"}}, `, i)
		dropped += fmt.Sprintf("\n      Tool \"t%d\"", i)
	}
	got := reportOf(t, marked+`{"name": "a.b", "inputSchema": {"type": "object"}}]`, "to Anthropic")
	changed, found := strings.CutSuffix(got, dropped)
	if !found || !strings.HasPrefix(changed, "Converted to Anthropic, with 41 things") || !strings.Contains(changed, `"a_b"`) {
		t.Error(got)
	}
}

func TestMakeStrictCountsTheChangesOfEveryRound(t *testing.T) {
	got := reportOf(t, sample.WithSchema(`{‸"type": "object", "properties": {"a": {"oneOf": [{"type": "integer", "minimum": 1}, {"type": "string"}]},
		"b": {"$ref": "#/properties/c"}, "c": {"type": "integer", "minimum": 2}}}`), "strict")
	if want := fmt.Sprintf("with %d changes", strings.Count(got, "\n      ")); !strings.Contains(got, want) {
		t.Errorf("%q is not in:\n%s", want, got)
	}
}

func TestMakeStrictReportsEachChange(t *testing.T) {
	got := reportOf(t, sample.WithSchema(`{‸"type": "object", "properties": {"a": {"type": "integer", "minimum": 1}, "b": {"type": "integer", "minimum": 2}}}`), "strict")
	for _, part := range []string{`Made "t" strict, with 3 changes`, "additionalProperties", "minimum", "\n      \"a\"\n      \"b\""} {
		if !strings.Contains(got, part) {
			t.Errorf("%q is not in:\n%s", part, got)
		}
	}
}
