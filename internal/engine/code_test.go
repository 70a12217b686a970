package engine_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"pgregory.net/rapid"

	"tooldef/diagnostics"
	"tooldef/internal/config"
	"tooldef/internal/engine"
	"tooldef/internal/jsontree"
	"tooldef/internal/syntax"
	"tooldef/internal/testing/must"
	"tooldef/internal/testing/promises"
	"tooldef/internal/testing/sample"
	"tooldef/internal/text"
)

// drawSpellings returns one value as JSON and as code. It skips a value in which a search would find no tool.
func drawSpellings(t *rapid.T) (json, code *engine.Analysis) {
	drawn := drawAnalysis(t)
	settings := drawn.Settings
	settings.Document.Filename = "tools.json"
	plain := promises.InCode(drawn, &promises.Speller{})
	if !plain.HasTools() {
		t.Skip()
	}
	// A fix that quotes JSON in a description keeps its needless escapes, so there must be none.
	json = engine.Analyze(plain.Tree.Root().First().Raw(), settings)
	if !jsontree.Equal(json.Tree.Root(), drawn.Tree.Root()) {
		t.Fatalf("the code is read as %s", json.Source())
	}
	return json, promises.InCode(json, promises.RandomSpeller(draws{t}, draws{t}.IntN(2) == 1))
}

func TestCodeGetsTheFindingsAndFixesOfJSON(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		json, code := drawSpellings(t)
		if err := promises.SameFindings(json, code); err != nil {
			t.Fatal(err)
		}
		pairs, err := promises.FixedPairs(json, code)
		if err != nil {
			t.Fatal(err)
		}
		for _, pair := range pairs {
			got := syntax.Of(code.Settings.Document.Filename).Parse(pair.Code).Root().First()
			emptiesConstant := got.HasUnknown() && strings.Contains(pair.Code, "PART_") // which the real parsers judge
			if !emptiesConstant && !jsontree.Equal(got, jsontree.Parse(pair.JSON).Root()) {
				t.Fatalf("%q turns\n%s\ninto\n%s\nwhich is not\n%s", pair.Title, code.Source(), pair.Code, pair.JSON)
			}
		}
	})
}

func TestNoFindingRestsOnWhatIsUnknown(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		if json, _ := drawSpellings(t); json.Tree.Len() < 30 {
			if err := promises.NothingRestsOnUnknown(json); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func TestHalfTypedCodeGivesNoFinding(t *testing.T) {
	const tool = `{"type": "function", "function": {"name": "NAME", "description": "Finds the orders of one customer.", "parameters":
		{"type": "object", "properties": {"ids": {"type": "array", "items": {"type": "string"}, "description": "The orders"}},
		"required": ["ids"]}}}`
	tools := strings.Replace(tool, "NAME", "find_orders", 1) + "," + strings.Replace(tool, "NAME", "list_items", 1)
	request := jsontree.Parse(`{"model": "gpt-5", "messages": [], "tools": [` + tools + `]}`).Root()
	for _, speller := range []*promises.Speller{
		{Python: true}, {Python: true, Indent: "    ", Newline: "\n", TrailingCommas: true}, {}, {Indent: "  ", Newline: "\n"},
	} {
		whole := speller.File(request)
		settings := config.Config{}.SettingsFor(speller.Filename())
		if a := engine.Analyze(whole, settings); !a.HasTools() || len(a.Diagnostics) > 0 {
			t.Fatalf("want tools and no findings in\n%s", whole)
		}
		for at, c := range whole {
			typed := []string{whole[:at]}
			if strings.ContainsRune(`{}[],:"`, c) {
				typed = append(typed, whole[:at]+whole[at+1:], whole[:at+1]+whole[at:])
			}
			for _, source := range typed {
				for _, d := range engine.Analyze(source, settings).Diagnostics {
					t.Fatalf("%s in\n%s", d.Message(), source)
				}
			}
		}
	}
}

func TestEachListIsCheckedOnItsOwn(t *testing.T) {
	const tool = `{"name": "get_order", "description": "Finds one order by its number.", "input_schema": {"type": "object", "properties": {}}}`
	const twice = "[" + tool + ", " + tool + "]"
	for name, source := range map[string]string{
		"a.py":    "a = [" + tool + "]\nb = " + twice + "\ncreate(model='claude-opus-5', tools=b)\ncreate(tools=b)",
		"a.jsonl": `{"tools": [` + tool + "]}\r\r\n{\"messages\": []}\n" + `{"custom_id": "1", "params": {"model": "claude-opus-5", "tools": ` + twice + "}}\n",
		"a.jsonc": `{"a": {"tools": [` + tool + `]}, /* both */ "b": {"model": "claude-opus-5", "tools": ` + twice + ",}}",
	} {
		settings := config.Config{}.SettingsFor(name)
		settings.Found = name == "a.jsonc"
		a := engine.Analyze(source, settings)
		if len(a.Documents) != 2 || a.Documents[0].Model != "" || a.Documents[1].Model != "claude-opus-5" {
			t.Fatalf("%s: want two lists, the second with its model, in %d", name, len(a.Documents))
		}
		if len(a.Diagnostics) != 1 || a.Diagnostics[0].Rule.Name != "duplicate-name" || a.Diagnostics[0].Severity != diagnostics.Error {
			t.Errorf("%s: want one duplicate name, got %d findings", name, len(a.Diagnostics))
		}
	}
}

func TestNamingAFileFindsAllThatASearchDoes(t *testing.T) {
	const tools = `[{"name": "get_order", "input_schema": {"type": "object"}}]`
	for source, want := range map[string]int{
		`{"session": {"tools": TOOLS}}`:                                           1,
		`[{"setup": {"tools": TOOLS}}, {"setup": {"tools": TOOLS}}]`:              2,
		`{"tools": TOOLS, "helper": {"tools": TOOLS}}`:                            2,
		`{"name": "agent", "description": "Sells.", "session": {"tools": TOOLS}}`: 1,
	} {
		for _, isFound := range []bool{true, false} {
			settings := config.Config{}.SettingsFor("a.json")
			settings.Found = isFound
			got := 0
			for _, list := range engine.Analyze(strings.ReplaceAll(source, "TOOLS", tools), settings).Documents {
				if list.ToolNamed("get_order") != nil {
					got++
				}
			}
			if got != want {
				t.Errorf("%s, found: %t: got %d lists, want %d", source, isFound, got, want)
			}
		}
	}
}

func TestAModelFromElsewhereLeavesTheClientToDecide(t *testing.T) {
	const request = `(model=MODEL, messages=m, tools=[{"type": "function", "function": {"name": "a.b", "parameters": {"type": "object"}}}])`
	for callee, want := range map[string]diagnostics.Severity{
		"OpenAI().chat.completions.create":             diagnostics.Error,
		"OpenAI(base_url=url).chat.completions.create": diagnostics.Warning,
		"Groq().chat.completions.create":               diagnostics.Warning,
		"litellm.completion":                           diagnostics.Warning,
	} {
		settings := config.Config{Select: []string{"invalid-name"}}.SettingsFor("a.py")
		if found := engine.Analyze(callee+request, settings).Diagnostics; len(found) != 1 || found[0].Severity != want {
			t.Errorf("%s: want one %v among %d findings", callee, want, len(found))
		}
	}
}

func TestEveryListOfAToolsPathIsHeldToTheLimits(t *testing.T) {
	const marked = `{"name": "a", "input_schema": {"type": "object"}, "cache_control": {"type": "ephemeral"}}`
	source := `{"agents": [{"tools": [` + marked + `]}, {"tools": [` + strings.Repeat(marked+",", 4) + marked + `]}]}`
	settings := config.Config{ToolsPath: "agents.#.tools", Select: []string{"cache-breakpoints"}}.SettingsFor("a.tools.json")
	if found := engine.Analyze(source, settings).Diagnostics; len(found) != 1 || !strings.HasPrefix(found[0].Pointer(), "/agents/1/") {
		t.Errorf("want one finding, in the second list; got %d", len(found))
	}
}

func BenchmarkAnalyzeCode(b *testing.B) {
	for _, speller := range []*promises.Speller{
		{Python: true, Indent: "  ", Newline: "\n", TrailingCommas: true}, {Indent: "  ", Newline: "\n", TrailingCommas: true},
	} {
		b.Run(speller.Filename(), func(b *testing.B) {
			sample.Each(b, func(b *testing.B, source string) {
				code, settings := speller.File(jsontree.Parse(source).Root()), config.Config{}.SettingsFor(speller.Filename())
				for b.Loop() {
					engine.Analyze(code, settings)
				}
			})
		})
	}
}

func FuzzCheckThenFixCode(f *testing.F) {
	archive, err := txtar.ParseFile("testdata/code.txtar")
	must.Succeed(f, err)
	for _, file := range archive.Files {
		if !strings.HasSuffix(file.Name, ".out") {
			f.Add(filepath.Ext(file.Name), string(file.Data))
		}
	}
	f.Fuzz(func(t *testing.T, extension, source string) {
		a := engine.Analyze(source, config.Config{}.SettingsFor("tools"+extension))
		if err := promises.Findings(a); err != nil {
			t.Fatal(err)
		}
		const maxFixed = 50 // each fix is analysed anew, and the fuzzer takes a slow input for a hang
		for _, d := range a.Diagnostics[:min(len(a.Diagnostics), maxFixed)] {
			for _, fix := range d.AllFixes() {
				after := engine.Analyze(text.Apply(source, fix.Edits()), a.Settings)
				if len(after.Tree.Errors) > len(a.Tree.Errors) && !d.Rule.Syntax {
					t.Fatalf("%q breaks the text:\n%s", fix.Title, after.Source())
				}
			}
		}
	})
}

func TestUnknownPartIsNoSignOfAnAppsOwnFormat(t *testing.T) {
	const rest = `name: "get_data", description: "Looks up one record by its key.", parameters: {$defs: {A: {type: "object"}}, $ref: "#/$defs/A"}`
	for _, unknown := range []string{"type: compute()", "...more"} {
		source := "const tools = [{" + unknown + ", " + rest + "}]"
		for _, d := range engine.Analyze(source, config.Config{}.SettingsFor("tools.js")).Diagnostics {
			t.Errorf("%s in %s", d.Message(), source)
		}
	}
}
