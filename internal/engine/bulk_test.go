package engine_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"tooldef/diagnostics"
	"tooldef/internal/config"
	"tooldef/internal/engine"
	"tooldef/internal/fix"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsontree"
	"tooldef/internal/shape"
	"tooldef/internal/testing/promises"
	"tooldef/internal/tooldoc"
)

// Each file in testdata/bulk tempts a bulk run to do harm, or is the real output of Zod 3, Zod 4 or Pydantic 2.
func bulkInputs(t *testing.T) map[string]string {
	t.Helper()
	paths, _ := filepath.Glob("testdata/bulk/*.tools.json")
	if len(paths) == 0 {
		t.Fatal("no inputs")
	}
	inputs := map[string]string{}
	for _, path := range paths {
		inputs[path] = read(t, path)
	}
	return inputs
}

// outcome says what a run did, with a line for each parameter of each tool that it changed.
func outcome(before *engine.Analysis, fixed engine.Fixed) string {
	lines := []string{strings.TrimSpace(fmt.Sprintf("%d fixed. %s", fixed.Count, fixed.Left))}
	for i, tool := range fixed.After.Documents[0].Tools {
		if jsontree.Equal(tool.Entry, before.Documents[0].Tools[i].Entry) {
			continue
		}
		lines = append(lines, tool.Name)
		for member := range tool.SchemaNode().Members() {
			if member.Key() != "properties" {
				lines = append(lines, "  ("+member.Key()+") "+jsonedit.Compact(member))
				continue
			}
			for property := range member.Members() {
				lines = append(lines, "  "+property.Key()+" "+jsonedit.Compact(property))
			}
		}
	}
	return strings.Join(lines, "\n") + "\n"
}

func TestBulkRunsGiveTheRecordedOutcome(t *testing.T) {
	for path, source := range bulkInputs(t) {
		a := engine.Analyze(source, config.Settings{})
		if err := promises.All(a, 20); err != nil {
			t.Errorf("%s: %v", path, err)
		}
		safe, _ := a.Fix(fix.Selection{})
		unsafe, _ := a.Fix(fix.Selection{Unsafe: true})
		got := "--fix: " + outcome(a, safe) + "\n--unsafe-fixes: " + outcome(a, unsafe)
		golden := strings.TrimSuffix(path, ".tools.json") + ".out"
		if *update {
			if err := os.WriteFile(golden, []byte(got), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if want := read(t, golden); got != want {
			t.Errorf("%s:\n%s", golden, udiff.Unified("want", "got", want, got))
		}
	}
}

func TestTheCountOfFixesIsTheOneThatWasOffered(t *testing.T) {
	for path, source := range bulkInputs(t) {
		a := engine.Analyze(source, config.Settings{})
		for _, selection := range []fix.Selection{{}, {Unsafe: true}} {
			offered := 0
			for _, d := range a.Diagnostics {
				if _, ok := selection.FixFor(d); ok {
					offered++
				}
			}
			if fixed, _ := a.Fix(selection); fixed.Count != offered {
				t.Errorf("%s, %+v: %d offered, %d fixed", path, selection, offered, fixed.Count)
			}
		}
	}
}

func TestNarrowingFixRunsInBulkOnlyForARefusal(t *testing.T) {
	for length, wantRenamed := range map[int]bool{65: false, 129: true} {
		name := strings.Repeat("a", length)
		a := engine.Analyze(`{"name": "`+name+`", "input_schema": {"type": "object"}}`, config.Settings{})
		for _, selection := range []fix.Selection{{Unsafe: true}, {Only: diagnostics.Portable}} {
			fixed, _ := a.Fix(selection)
			if renamed := fixed.After.Documents[0].Tools[0].Name != name; renamed != wantRenamed {
				t.Errorf("a name of %d characters, %+v: renamed is %t", length, selection, renamed)
			}
		}
	}
}

func TestConversionLosesNothing(t *testing.T) {
	for path, source := range bulkInputs(t) {
		for _, to := range shape.All {
			if err := promises.Conversion(source, tooldoc.Options{}, to); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
	}
}

func TestThousandsOfFindingsInOneToolSettle(t *testing.T) {
	const count = 3000
	repeat := func(format string) string {
		members := make([]string, count)
		for i := range members {
			members[i] = fmt.Sprintf(format, i)
		}
		return strings.Join(members, ", ")
	}
	properties := repeat(`"p%[1]d": {"$ref": "#/definitions/D%[1]d"}`)
	for rule, members := range map[string]string{
		"dangling-ref":    `"properties": {` + properties + `}, "$defs": {` + repeat(`"D%d": {"type": "string"}`) + `}`,
		"unknown-keyword": repeat(`"note%d": 1`),
	} {
		tool := `{"name": "a", "strict": true, "input_schema": {"type": "object", ` + members + `}}`
		a := engine.Analyze(`{"model": "claude-opus-5-6", "tools": [`+tool+`]}`, config.Settings{})
		if fixed, err := a.Fix(fix.Selection{Only: rule}); err != nil || fixed.Count != count {
			t.Errorf("%s: %d fixed, %v", rule, fixed.Count, err)
		}
	}
}
