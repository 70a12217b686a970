package config

import (
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"tooldef/diagnostics"
	"tooldef/internal/provider"
	"tooldef/internal/shape"
	"tooldef/internal/text"
)

func abs(path string) string { return filepath.FromSlash("/project/" + path) }

func mustParse(t *testing.T, source string) Config {
	t.Helper()
	c, problems := Parse(source, abs(""))
	for _, problem := range problems {
		t.Errorf("%s: %s", source, problem.Message())
	}
	return c
}

func TestEveryKeyReachesTheSettings(t *testing.T) {
	c := mustParse(t, text.BOM+`{"$schema": "x", "shape": "mcp", "targets": ["openai", "gemini", "openai"], "portable": true,
		"rules": {"name-style": "off", "portable": "error"}, "extendSafeFixes": ["portable"], "toolsPath": "a.#(b==\"|\").tools",
		"ignore": [{"rule": "missing-type", "files": "old", "tool": "t", "parameter": "p", "reason": "r"},
		           {"rule": "many-tools", "files": ["new/*.json"]}]}`)
	got := c.SettingsFor(abs("old/a.tools.json"))
	want := Settings{ExtendSafeFixes: []string{"portable"}, Rules: diagnostics.Options{
		Requested:  []string{"portable"},
		Groups:     map[string]bool{"portable": true},
		Severities: map[string]diagnostics.Severity{"name-style": diagnostics.Off, "portable": diagnostics.Error},
		Ignores:    []diagnostics.Ignore{{Rule: "missing-type", Tool: "t", Parameter: "p"}},
	}}
	want.Document.Filename, want.Document.ToolsPath = abs("old/a.tools.json"), `a.#(b=="|").tools`
	want.Document.Shape, want.Document.Targets = shape.MCP, []provider.Target{provider.OpenAI, provider.Gemini}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestProblems(t *testing.T) {
	const plainPath = ". Write a plain path, such as agent.tools or agents.#.tools."
	for _, c := range []struct{ source, underlined, message string }{
		{`{"target": []}`, `"target"`, `The key "target" is not known. Did you mean "targets"?`},
		{`{"ignore": [{"rule": "no-tools", "why": ""}]}`, `"why"`, `The key "why" is not known. Use rule, files, tool, parameter or reason.`},
		{`{"rules": {"name_styel": "off"}}`, `"name_styel"`, `No rule is named "name_styel". Did you mean "name-style"?`},
		{`{"extendSafeFixes": ["zzz"]}`, `"zzz"`, `No rule is named "zzz". Run "tooldef rule" for the list.`},
		{`{"rules": {"no-tools": "warn"}}`, `"warn"`, `"no-tools" must be "off", "hint", "info", "warning" or "error", not "warn". Did you mean "warning"?`},
		{`{"targets": "openai"}`, `"openai"`, `"targets" must be an array, not a string.`},
		{`{"ignore": [{"tool": "t"}]}`, `{`, `An entry of "ignore" lacks "rule".`},
		{`{"ignore": [{"rule": "no-tools", "tool": ""}]}`, `""`, `"tool" is empty. Name one, or remove the key to match all.`},
		{`[]`, `[]`, `The config must be an object, not an array.`},
		{`{"shape": "mcp", "shape": "mcp"}`, `"shape"`, `The key "shape" appears twice. Keep one.`},
		{`{"include": ["a[b"]}`, `"a[b"`, `An entry of "include" is not a valid glob. Close each [ and {, or escape it with \\.`},
		{`{"exclude": ["a\\*.json"]}`, `"a\\*.json"`, `An entry of "exclude" has a backslash. Separate folders with /.`},
		{`{"exclude": ["../a"]}`, `"../a"`, `An entry of "exclude" leads out of the config's folder. Move tooldef.json above the files.`},
		{`{"toolsPath": "a|b"}`, `"a|b"`, `"toolsPath" has a pipe, whose result has no place in the file` + plainPath},
		{`{"toolsPath": "a.@flatten"}`, `"a.@flatten"`, `"toolsPath" has a modifier or builds a value, which has no place in the file` + plainPath},
		{`{"toolsPath": "$.a"}`, `"$.a"`, `"toolsPath" is not a gjson path` + plainPath},
		{`{"toolsPath": "a."}`, `"a."`, `"toolsPath" has an empty step` + plainPath},
	} {
		_, problems := Parse(c.source, abs(""))
		if len(problems) != 1 {
			t.Errorf("%s: %d problems, want 1", c.source, len(problems))
			continue
		}
		span := problems[0].Span()
		if got := c.source[span.Start:span.End]; got != c.underlined || problems[0].Message() != c.message {
			t.Errorf("%s: at %s: %s", c.source, got, problems[0].Message())
		}
	}
}

func TestEveryTruncationIsAProblem(t *testing.T) {
	const source = `{"include": ["a\\{"], "rules": {"no-tools": "off"}, "ignore": [{"rule": "no-tools", "files": ["x"]}], "toolsPath": "a\\.b"}`
	mustParse(t, source)
	for end := range len(source) {
		if _, problems := Parse(source[:end], abs("")); len(problems) == 0 {
			t.Errorf("%s has no problem", source[:end])
		}
	}
}

func TestFaultyPartsAreLeftOut(t *testing.T) {
	c, _ := Parse(`{"shape": "x", "targets": ["mcp", "y"], "ignore": [{"rule": "no-tools", "tol": "t"}, {"rule": "no-tools", "files": "["}]}`, abs(""))
	if c.Shape != "" || fmt.Sprint(c.Targets) != "[mcp]" || len(c.Ignore) != 0 {
		t.Errorf("got %+v", c)
	}
}

func TestNearMissFixRepairsTheConfig(t *testing.T) {
	for _, source := range []string{`{"rules": {"no-tool": "off"}}`, `{"targets": ["opnai"]}`, `{"Exclude": []}`} {
		_, problems := Parse(source, abs(""))
		mustParse(t, text.Apply(source, problems[0].AllFixes()[0].Edits()))
	}
}

func TestCovers(t *testing.T) {
	c := mustParse(t, `{"include": ["tools.json", "./defs/*.json"], "exclude": ["vendor/", "/top.tools.json", "**/gen/*.tools.json", "project"]}`)
	for path, want := range map[string]bool{
		"a.tools.json": true, "a.json": false, "é x/tools.json": true, "defs/a.json": true, "x/defs/a.json": false,
		"defs/tooldef.json": false, "x/vendor/y/a.tools.json": false, "top.tools.json": false, "x/top.tools.json": true,
		"x/gen/a.tools.json": false, "../projects/tools.json": false,
	} {
		if got := c.Covers(filepath.Clean(abs(path))); got != want {
			t.Errorf("Covers(%s) = %v", path, got)
		}
	}
}

func TestEditorSettings(t *testing.T) {
	for _, source := range []string{``, `null`, `[]`, `{"fixOnSave": true, "path": "x", "trace": {"server": "off"}, "shape": "", "targets": [], "portable": null, "rules": []}`} {
		if c, problems := ParseEditor(source, ""); len(problems) > 0 || c.Targets != nil || len(c.Groups) > 0 || c.ExtendSafeFixes != nil {
			t.Errorf("%s gives %+v and %d problems", source, c, len(problems))
		}
	}
	c, problems := ParseEditor(`{"include": ["defs/*.json"], "Portable": false}`, "")
	if len(problems) != 1 || !c.Covers(abs("x/defs/a.json")) {
		t.Errorf("got %+v and %d problems", c, len(problems))
	}
}

func TestLayers(t *testing.T) {
	editor, _ := ParseEditor(`{"targets": ["gemini"], "shape": "mcp", "extendSafeFixes": ["portable"], "rules": {"no-tools": "hint"}}`, "")
	file := mustParse(t, `{"targets": ["openai"], "extendSafeFixes": [], "portable": false, "rules": {"portable-default": "error", "name-style": "off"}}`).Over(editor)
	if got := fmt.Sprint(file.Shape, file.Targets, file.ExtendSafeFixes, file.Rules); got != "mcp[openai] [] map[name-style:off no-tools:hint portable-default:error]" {
		t.Errorf("file over editor: %s", got)
	}
	ignoring := Config{Rules: map[string]diagnostics.Severity{"portable": diagnostics.Off}}.Over(file)
	if _, kept := ignoring.Rules["portable-default"]; kept {
		t.Error("the file's entry for a rule beats the flag for its group")
	}
	selecting := Config{Select: []string{"name-style", "portable-default"}}.Over(file)
	if _, kept := selecting.Rules["name-style"]; kept {
		t.Error("the file turns off a selected rule")
	}
}

func TestEdits(t *testing.T) {
	turnOff := func(source string) ([]text.Edit, error) { return TurnOff(source, "no-tools") }
	ignore := func(source string) ([]text.Edit, error) { return IgnoreForTool(source, "no-tools", `a"b`, "f") }
	const entry = `{"rule": "no-tools", "tool": "a\"b", "files": ["./f"]}`
	for _, c := range []struct {
		edit         func(string) ([]text.Edit, error)
		source, want string
	}{
		{turnOff, "", "{\n  \"rules\": {\n    \"no-tools\": \"off\"\n  }\n}\n"},
		{turnOff, `{"rules": {"no-tools": "hint"}}`, `{"rules": {"no-tools": "off"}}`},
		{turnOff, "{\r\n\t\"shape\": \"mcp\"\r\n}", "{\r\n\t\"shape\": \"mcp\",\r\n\t\"rules\": {\r\n\t\t\"no-tools\": \"off\"\r\n\t}\r\n}"},
		{turnOff, `{"rules": [1]}`, `its "rules" is not an object`},
		{turnOff, `{"rules": {"no-tools": "off"}}`, "it says so already"},
		{turnOff, `[]`, "it is not an object"},
		{ignore, "{}\n", "{\n  \"ignore\": [\n    {\n      \"rule\": \"no-tools\",\n      \"tool\": \"a\\\"b\",\n      \"files\": [\"./f\"]\n    }\n  ]\n}\n"},
		{ignore, `{"ignore": [{"rule": "portable"}]}`, `{"ignore": [{"rule": "portable"}, ` + entry + `]}`},
		{ignore, `{"ignore": [` + entry + `]}`, "it says so already"},
		{ignore, `{"ignore": {}}`, `its "ignore" is not a list`},
	} {
		edits, err := c.edit(c.source)
		got := text.Apply(c.source, edits)
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%q: got %q, want %q", c.source, got, c.want)
		}
	}
}

func TestIgnoredFileIsMatchedLiterally(t *testing.T) {
	for _, file := range []string{"*.json", "!a?.json", "[a]/{b,c}.json"} {
		edits, _ := IgnoreForTool("", "no-tools", "t", file)
		globs := mustParse(t, text.Apply("", edits)).Ignore[0].Files
		if !globs.Match(abs(file)) ||
			slices.ContainsFunc([]string{"x/" + file, "!ab.json", "a/b.json"}, func(other string) bool { return globs.Match(abs(other)) }) {
			t.Errorf("%s: %v", file, globs)
		}
	}
}

func TestTooManyIgnoredPairsAreRefused(t *testing.T) {
	names := `["a"` + strings.Repeat(`, "a"`, 999) + `]`
	c, problems := Parse(`{"ignore": [{"rule": "portable", "tool": `+names+`, "parameter": `+names+`}]}`, abs(""))
	if len(problems) != 1 || len(c.Ignore) != 0 {
		t.Errorf("%d problems, %d entries", len(problems), len(c.Ignore))
	}
}
