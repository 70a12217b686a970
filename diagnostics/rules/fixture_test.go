package rules_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"github.com/rogpeppe/go-internal/txtar"

	"tooldef/diagnostics"
	"tooldef/diagnostics/rules"
	"tooldef/internal/config"
	"tooldef/internal/engine"
	"tooldef/internal/fix"
	"tooldef/internal/provider"
	"tooldef/internal/shape"
	"tooldef/internal/testing/promises"
	"tooldef/internal/text"
	"tooldef/internal/wording"
)

var update = flag.Bool("update", false, "rewrite the fixtures' expected output and the generated docs")

// example is one input of testdata/RULE.txtar. Its header is NAME.FORM, then options.
//
//	FORM     json is a whole file, tool is one tool's extra members, schema is a root schema, param is one parameter.
//	options  strict, portable, shape=S (how the fragment is wrapped), pin=S, target=T, model=M.
//
// The rule must stay silent exactly where NAME starts with "clean". -update writes the NAME.out that follows.
type example struct {
	name, form string
	options    []string
	input      string
}

func (e example) option(key string) (values []string) {
	for _, option := range e.options {
		if value, found := strings.CutPrefix(option, key+"="); found {
			values = append(values, value)
		}
	}
	return values
}

// frame returns the text before and after a fragment that makes it a whole file.
func (e example) frame(form string) (before, after string) {
	const labels = `"name": "search_orders", "description": "Finds the orders of one customer."`
	written := shape.Named(append(e.option("shape"), "anthropic")[0])
	switch form {
	case "json":
		return "", ""
	case "param":
		before, after = e.frame("schema")
		closed := ""
		if slices.Contains(e.options, "strict") {
			closed = `, "additionalProperties": false`
		}
		return before + `{"type": "object", "properties": {"value": `, `}, "required": ["value"]` + closed + "}" + after
	case "schema":
		before, after = `"`+written.SchemaKey+`": `, "}"
		if written == shape.Bedrock {
			before, after = before+`{"json": `, "}}"
		}
	case "tool":
		before, after = `"`+written.SchemaKey+`": {"type": "object", "properties": {}}, `, "}"
	}
	if slices.Contains(e.options, "strict") {
		before = `"strict": true, ` + before
	}
	wrapper := map[*shape.Shape][2]string{
		shape.OpenAI:  {`{"type": "function", "function": `, "}"},
		shape.Gemini:  {`{"functionDeclarations": [`, "]}"},
		shape.Bedrock: {`{"toolSpec": `, "}"},
	}[written]
	request := "{"
	if model := e.option("model"); model != nil {
		request += `"model": "` + model[0] + `", `
	}
	return request + `"tools": [` + wrapper[0] + "{" + labels + ", " + before, after + wrapper[1] + "]}"
}

func (e example) analyze() *engine.Analysis {
	var settings config.Settings
	for _, name := range e.option("pin") {
		settings.Document.Shape = shape.Named(name)
	}
	for _, target := range e.option("target") {
		settings.Document.Targets = append(settings.Document.Targets, provider.Target(target))
	}
	if slices.Contains(e.options, "portable") {
		settings.Rules.Groups = map[string]bool{diagnostics.Portable: true}
	}
	before, after := e.frame(e.form)
	return engine.Analyze(before+e.input+after, settings)
}

// fragment cuts a fixed file down to the smallest form that shows the change.
func (e example) fragment(source string) string {
	for _, form := range []string{e.form, "schema", "json"} {
		before, after := e.frame(form)
		if inner, found := strings.CutPrefix(source, before); found && strings.HasSuffix(inner, after) {
			return strings.TrimSuffix(inner, after)
		}
	}
	return source
}

var safetyNames = map[diagnostics.Safety]string{
	diagnostics.Safe: "safe", diagnostics.Unsafe: "unsafe", diagnostics.IfRefused: "if refused",
	diagnostics.OnRequest: "on request", diagnostics.Manual: "manual",
}

// outcome lists the rule's findings with their fixes, any other warning or error, and the text after fixing the rule.
func (e example) outcome(rule *diagnostics.Rule, a *engine.Analysis) (out string, fired bool) {
	var lines strings.Builder
	for _, d := range a.Diagnostics {
		if d.Rule != rule {
			if d.Severity >= diagnostics.Warning && d.Rule.Group == "" {
				fmt.Fprintf(&lines, "also %s %s\n", d.Severity, d.Rule.Name)
			}
			continue
		}
		fired = true
		fmt.Fprintf(&lines, "%s on %s: %s\n", d.Severity, wording.Printable(wording.Shorten(a.Source()[d.Span().Start:d.Span().End], 40)),
			d.Message())
		for _, fix := range d.AllFixes() {
			fmt.Fprintf(&lines, "  fix (%s): %s\n", safetyNames[fix.Safety], fix.Title)
		}
	}
	if fixed := e.fixed(rule, a); fixed != "" {
		fmt.Fprintf(&lines, "fixed: %s\n", fixed)
	}
	return lines.String(), fired
}

func (e example) fixed(rule *diagnostics.Rule, a *engine.Analysis) string {
	if fixed, _ := a.Fix(fix.Selection{Only: rule.Name}); fixed.Count > 0 {
		return e.fragment(fixed.After.Source())
	}
	return ""
}

func fixturePath(rule *diagnostics.Rule) string { return filepath.Join("testdata", rule.Name+".txtar") }

func examplesOf(t *testing.T, rule *diagnostics.Rule) (examples []example) {
	t.Helper()
	archive, err := txtar.ParseFile(fixturePath(rule))
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		header := strings.Fields(file.Name)
		if name, form, _ := strings.Cut(header[0], "."); form != "out" {
			examples = append(examples, example{name, form, header[1:], strings.TrimSuffix(string(file.Data), "\n")})
		}
	}
	return examples
}

func matchGolden(t *testing.T, path, got string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	content, _ := os.ReadFile(path)
	if want := string(content); got != want {
		t.Errorf("%s is out of date; if this change is right, run go test ./diagnostics/rules -update\n%s", path,
			udiff.Unified("want", "got", want, got))
	}
}

func TestFixtures(t *testing.T) {
	for _, rule := range rules.All() {
		if rule.IsNotice() {
			continue
		}
		t.Run(rule.Name, func(t *testing.T) {
			t.Parallel()
			var archive txtar.Archive
			seen := map[bool]bool{}
			for _, e := range examplesOf(t, rule) {
				a := e.analyze()
				out, fired := e.outcome(rule, a)
				seen[fired] = true
				if fired == strings.HasPrefix(e.name, "clean") {
					t.Errorf("%s: the rule fired: %t\n%s", e.name, fired, out)
				}
				header := strings.Join(append([]string{e.name + "." + e.form}, e.options...), " ")
				archive.Files = append(archive.Files, txtar.File{Name: header, Data: []byte(e.input + "\n")})
				if out != "" {
					archive.Files = append(archive.Files, txtar.File{Name: e.name + ".out", Data: []byte(out)})
				}
				if err := keepsPromises(a); err != nil {
					t.Errorf("%s: %v", e.name, err)
				}
			}
			if len(seen) != 2 {
				t.Error("a fixture needs a case that fires and a clean one")
			}
			matchGolden(t, fixturePath(rule), string(txtar.Format(&archive)))
		})
	}
}

func keepsPromises(a *engine.Analysis) error {
	if err := promises.All(a, 10); err != nil {
		return err
	}
	for name, layout := range promises.Layouts(a.Source()) {
		if err := promises.All(engine.Analyze(layout, a.Settings), 3); err != nil {
			return fmt.Errorf("with %s: %w", name, err)
		}
	}
	for end := 0; end < len(a.Source()); end += 1 + len(a.Source())/100 {
		if err := promises.Findings(engine.Analyze(a.Source()[:end], a.Settings)); err != nil {
			return fmt.Errorf("cut at %d: %w", end, err)
		}
	}
	if err := survivesNaN(a); err != nil {
		return err
	}
	if err := promises.NothingRestsOnUnknown(a); err != nil {
		return err
	}
	return promises.SameInEveryLayout(a)
}

// survivesNaN puts Python's NaN, which has no type but leaves the structure plain, in the place of each value.
func survivesNaN(a *engine.Analysis) error {
	const largest = 200
	if a.Tree.Len() > largest {
		return nil
	}
	for node := range a.Tree.Root().Subtree() {
		source := text.Apply(a.Source(), []text.Edit{{Span: node.Span(), NewText: "NaN"}})
		if err := promises.Findings(engine.Analyze(source, a.Settings)); err != nil {
			return fmt.Errorf("with NaN at %s: %w", node.Pointer(), err)
		}
	}
	return nil
}

func TestEveryFixtureHasARule(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		if rules.Named(strings.TrimSuffix(filepath.Base(path), ".txtar")) == nil {
			t.Errorf("%s belongs to no rule", path)
		}
	}
}
