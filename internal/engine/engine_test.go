package engine_test

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"tooldef/diagnostics"
	"tooldef/internal/config"
	"tooldef/internal/engine"
	"tooldef/internal/fix"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/shape"
	"tooldef/internal/testing/promises"
	"tooldef/internal/tooldoc"
)

var update = flag.Bool("update", false, "rewrite the expected output in testdata")

// generated.tools.json is written in the styles of Zod and Pydantic.
const generated = "testdata/generated.tools.json"

func TestRemovingAllForbiddenKeywordsAccountsForWhatItLeaves(t *testing.T) {
	a := engine.Analyze(read(t, generated), config.Settings{ExtendSafeFixes: []string{diagnostics.Portable}})
	fixed, err := a.Fix(fix.Selection{Only: diagnostics.Portable})
	const left = "Left for you to decide: 3 nullable values (null is documented, or the value cannot be left out), " +
		"1 recursive reference (inlining would never end) and 1 union (one plain schema would refuse valid calls or lose a branch)."
	if err != nil || fixed.Left.String() != left {
		t.Errorf("%v. %s There remain %q", err, fixed.Left, messagesFrom(fixed.After, diagnostics.Warning))
	}
	const golden = "testdata/generated.portable.json"
	if *update {
		if err := os.WriteFile(golden, []byte(fixed.After.Source()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	onSave, _ := a.Fix(a.OnSave())
	if want := read(t, golden); fixed.After.Source() != want || onSave.After.Source() != want {
		t.Errorf("the result differs from %s:\n%s", golden, fixed.After.Source())
	}
}

func TestHalfTypedLineCausesNoCascade(t *testing.T) {
	source := read(t, generated)
	whole := engine.Analyze(source, config.Settings{})
	offset := 0
	for line := range strings.Lines(source) {
		offset += len(line)
		edited := whole.Documents[0].ToolAt(whole.Tree.NodeAt(offset))
		if edited == nil {
			continue
		}
		indent := line[:len(line)-len(strings.TrimLeft(line, " "))]
		if strings.HasSuffix(line, "{\n") || strings.HasSuffix(line, "[\n") {
			indent += "  "
		}
		elsewhere := func(a *engine.Analysis) (messages []string) {
			for _, d := range a.Diagnostics {
				if !d.Rule.Syntax && (a != whole || d.Tool != edited) {
					messages = append(messages, d.Message())
				}
			}
			return messages
		}
		for _, typed := range []string{`"`, `"desc`, `"type":`, `"type": "str`, `"enum": [`, `"items": {`, `desc`, `"a": {"b": [1`, `"a": tru`} {
			a := engine.Analyze(source[:offset]+indent+typed+"\n"+source[offset:], config.Settings{})
			if errors := a.Tree.Errors; len(errors) != 1 || !slices.Equal(elsewhere(a), elsewhere(whole)) {
				t.Fatalf("%s after %q at %d gives %q", typed, line, offset, messagesFrom(a, diagnostics.Error))
			}
		}
	}
}

func TestFixAllRepairsNoSyntaxErrorButTrailingCommas(t *testing.T) {
	const tool = `{"name": "a", "input_schema": {"type": "object", "additionalProperties": true,},}`
	fixed, err := engine.Analyze("["+tool+"]", config.Settings{}).Fix(fix.Selection{})
	if got := fixed.After.Source(); err != nil || got != `[{"name": "a", "input_schema": {"type": "object"}}]` {
		t.Errorf("got %s, %v", got, err)
	}
	fixed, err = engine.Analyze("["+tool+" /* note */]", config.Settings{}).Fix(fix.Selection{Unsafe: true})
	if !errors.Is(err, fix.ErrSyntax) || fixed.Edits != nil {
		t.Errorf("got %v, %v", fixed.Edits, err)
	}
}

func TestExplodingReferencesAreLeftAlone(t *testing.T) {
	definitions := []string{`"D0": {"type": "integer"}`}
	for i := 1; i <= 60; i++ {
		definitions = append(definitions, fmt.Sprintf(`"D%d": {"allOf": [{"$ref": "#/$defs/D%d"}, {"$ref": "#/$defs/D%[2]d"}]}`, i, i-1))
	}
	a := engine.Analyze(`{"name": "a", "input_examples": [{"a": 1}], "input_schema": {"type": "object",
		"properties": {"a": {"$ref": "#/$defs/D60"}}, "$defs": {`+strings.Join(definitions, ", ")+`}}}`, config.Settings{})
	if fixed, err := a.Fix(fix.Selection{}); err != nil || fixed.Count > 0 || messagesFrom(a, diagnostics.Error) != nil {
		t.Errorf("%d fixes, %v, %q", fixed.Count, err, messagesFrom(a, diagnostics.Error))
	}
}

func TestEndlessListIsRefused(t *testing.T) {
	a := engine.Analyze("["+strings.Repeat(`{"name":"a"},`, tooldoc.MaxTools)+"{}]", config.Settings{})
	if got := messagesFrom(a, diagnostics.Hint); len(got) != 1 || !strings.Contains(got[0], "was not checked") {
		t.Errorf("got %d findings", len(got))
	}
}

func TestRunawayPatternGivesNoVerdict(t *testing.T) {
	parameter := `{"type": "string", "pattern": "^(a|aa|a?a)+\\1$", "default": "` + strings.Repeat("a", 200) + `!"}`
	a := engine.Analyze(`{"name": "a", "inputSchema": {"type": "object", "properties": {"a": `+parameter+`}}}`, config.Settings{})
	if slices.ContainsFunc(a.Diagnostics, func(d *diagnostics.Diagnostic) bool { return d.Rule.Name == "invalid-default" }) {
		t.Error("the match ran to its end")
	}
}

func TestOptions(t *testing.T) {
	const source = `{"deep": {"list": [{"name": "Find", "description": "Looks up one record.", "input_schema": {"type": "object", "required": [],
		"properties": {"filter": {"description": "The filter.", "type": "object", "properties": {"city": {"type": "string", "pattern": "^a"}}}}}}]}}`
	for want, options := range map[string]diagnostics.Options{
		"hint name-style, info missing-parameter-description, warning portable-pattern": {},
		"hint name-style, info missing-parameter-description":                           {Groups: map[string]bool{diagnostics.Portable: false}},
		"warning portable-pattern":                                                      {Select: []string{diagnostics.Portable}},
		"error name-style, info portable-pattern": {Severities: map[string]diagnostics.Severity{
			"name-style": diagnostics.Error, "missing-parameter-description": diagnostics.Off, "portable": diagnostics.Off, "portable-pattern": diagnostics.Info,
		}},
		"hint name-style, info missing-parameter-description ": {Ignores: []diagnostics.Ignore{
			{Rule: "portable", Tool: "Find", Parameter: "filter"}, {Rule: "name-style", Tool: "Other"}, {Rule: "missing-parameter-description", Parameter: "fil"},
		}},
	} {
		var got []string
		for _, d := range engine.Analyze(source, config.Settings{
			Document: tooldoc.Options{ToolsPath: "deep.list"},
			Rules:    options,
		}).Diagnostics {
			got = append(got, d.Severity.String()+" "+d.Rule.Name)
		}
		if strings.Join(got, ", ") != strings.TrimSpace(want) {
			t.Errorf("%+v gives %q", options, got)
		}
	}
}

func TestPanicInOneRuleSparesTheOthers(t *testing.T) {
	failing := &diagnostics.Rule{Name: "failing", Tool: func(*diagnostics.Pass, *tooldoc.Tool) { panic("on purpose") }}
	working := &diagnostics.Rule{Name: "working", Tool: func(p *diagnostics.Pass, tool *tooldoc.Tool) {
		p.Report(diagnostics.Finding{At: diagnostics.Value(tool.NameNode), Problem: "found"})
	}}
	lists := tooldoc.Read(jsontree.Parse(`{"name": "a", "input_schema": {}}`), tooldoc.Options{})
	found, _ := diagnostics.Run(lists, []*diagnostics.Rule{failing, working}, diagnostics.Options{})
	if len(found) != 2 || found[0].Rule != diagnostics.InternalError || found[1].Rule != working {
		t.Errorf("got %+v", found)
	}
}

func FuzzCheckThenFix(f *testing.F) {
	for seed := range uint64(24) {
		g := promises.Generator{Chooser: rand.New(rand.NewPCG(seed, 0)), Faulty: true, Uncertain: true, Dialects: true}
		f.Add(g.File(shape.All[int(seed)%len(shape.All)]), uint8(seed*11))
	}
	f.Add(`{"model": "claude-opus-5", "tool_choice": {"type": "tool", "name": "a.b"}, "tools": [{"type": "web_search_20250305", "name": "web_search", "allowed_domains": []},
		{"name": "a.b", "cache_control": {"type": "ephemeral"}, "input_examples": [{"x y": 1}], "input_schema": {"x y": {"type": "int"}},}]}`, uint8(0))
	f.Fuzz(func(t *testing.T, source string, choices uint8) {
		var settings config.Settings
		const portableBit = 5 // where the saved inputs have it
		for bit, target := range []provider.Target{"anthropic", "openai", "gemini-openapi", "mcp", "bedrock", "ollama", "common", "openai-strict"} {
			if choices&(1<<bit) != 0 {
				settings.Document.Targets = append(settings.Document.Targets, target)
			}
		}
		if choices&(1<<portableBit) != 0 {
			settings.Rules.Groups = map[string]bool{diagnostics.Portable: true}
		}
		if err := promises.All(engine.Analyze(source, settings), 10); err != nil {
			t.Fatal(err)
		}
	})
}

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func messagesFrom(a *engine.Analysis, least diagnostics.Severity) (messages []string) {
	for _, d := range a.Diagnostics {
		if d.Severity >= least {
			messages = append(messages, d.Rule.Name+": "+d.Message())
		}
	}
	return messages
}

func TestEachListOfAToolsPathIsItsOwnRequest(t *testing.T) {
	const agent = `{"tools": [{"name": "search", "description": "Finds orders by key.", "input_schema": {"type": "object"}}]}`
	a := engine.Analyze(`{"agents": [`+agent+`, `+agent+`]}`, config.Settings{Document: tooldoc.Options{ToolsPath: "agents.#.tools"}})
	if len(a.Documents) != 2 || len(a.Diagnostics) > 0 {
		t.Errorf("%d lists, %q", len(a.Documents), messagesFrom(a, diagnostics.Hint))
	}
}

func TestInliningIsBoundedInBytes(t *testing.T) {
	var parameters []string
	for i := range 100 {
		parameters = append(parameters, fmt.Sprintf(`"p%d": {"$ref": "#/$defs/Long"}`, i))
	}
	a := engine.Analyze(`{"name": "a", "input_schema": {"type": "object", "properties": {`+strings.Join(parameters, ", ")+`},
		"$defs": {"Long": {"type": "string", "description": "`+strings.Repeat("word ", 10_000)+`"}}}}`, config.Settings{})
	if fixed, err := a.Fix(fix.Selection{}); err != nil || fixed.Count > 0 {
		t.Errorf("%d fixes, %v", fixed.Count, err)
	}
}
