package engine_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tooldef/diagnostics"
	"tooldef/internal/config"
	"tooldef/internal/engine"
	"tooldef/internal/fix"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
)

func analyzeAs(source string, options tooldoc.Options) *engine.Analysis {
	return engine.Analyze(source, config.Settings{Document: options})
}

// Each file is right for where it goes: a sister API, a gateway, another vendor or an app of its own.
func TestValidFilesHaveNoError(t *testing.T) {
	paths, _ := filepath.Glob("testdata/valid/*")
	if len(paths) == 0 {
		t.Fatal("no files")
	}
	for _, path := range paths {
		options := tooldoc.Options{Filename: path}
		if strings.Contains(path, "target-gemini") {
			options.Targets = []provider.Target{provider.Gemini}
		}
		a := analyzeAs(read(t, path), options)
		if errors := messagesFrom(a, diagnostics.Error); errors != nil {
			t.Errorf("%s: %q", path, errors)
		}
		if warnings := messagesFrom(a, diagnostics.Warning); len(warnings) > 1 {
			t.Errorf("%s: %q", path, warnings)
		}
	}
}

func TestBareToolsAreHeldToWhatAllTheirTakersRefuse(t *testing.T) {
	for name, want := range map[string]int{"find_album": 0, "albums.find": 0, "9_albums": 0, "find album": 1} {
		source := strings.Replace(read(t, "testdata/valid/bare-parameters.json"), "find_album", name, 1)
		a := analyzeAs(source, tooldoc.Options{Filename: "any.json"})
		if warnings := messagesFrom(a, diagnostics.Warning); len(warnings) != want || messagesFrom(a, diagnostics.Error) != nil {
			t.Errorf("%s: %q", name, warnings)
		}
	}
}

func mcpTool(name, description, properties string) string {
	return fmt.Sprintf(`{"name": %q, "description": %q, "inputSchema": {"type": "object", "properties": {%s}}}`, name, description, properties)
}

func TestClientsLimits(t *testing.T) {
	const described = "Finds the orders of one customer."
	name := strings.Repeat("n", 47)
	tool := mcpTool(name, described, "")
	for _, c := range []struct {
		source  string
		target  provider.Target
		options tooldoc.Options
		want    string // "" for no warning
	}{
		{tool, "cursor", tooldoc.Options{ServerName: "twelve-chars"}, ""},
		{tool, "cursor", tooldoc.Options{ServerName: "thirteen-char"}, `the limit is 46 after "thirteen-char", so Cursor may refuse it`},
		{tool, "vscode", tooldoc.Options{ServerName: "twelve-chars"}, ""},
		{tool, "vscode", tooldoc.Options{ServerName: "a-much-longer-name"}, `the limit is 46 after "mcp_a-much-longer_", so VS Code cuts it`},
		{tool, "claude-code", tooldoc.Options{ServerName: strings.Repeat("s", 74)}, ""},
		{tool, "claude-code", tooldoc.Options{ServerName: strings.Repeat("s", 75)}, "the limit is 46 after"},
		{"[" + tool + "]", "vscode", tooldoc.Options{OtherTools: 127}, ""},
		{"[" + tool + "]", "vscode", tooldoc.Options{OtherTools: 128}, "the servers have 129 tools"},
		{"[" + tool + "]", "vscode", tooldoc.Options{OtherTools: 129}, ""},
		{mcpTool("a", strings.Repeat("é", 4096), ""), "claude-code", tooldoc.Options{}, ""},
		{mcpTool("a", strings.Repeat("é", 4097), ""), "claude-code", tooldoc.Options{}, "only the first 4096"},
		{mcpTool("a", described, strings.Repeat(" ", 20_000)), "claude-desktop", tooldoc.Options{}, ""},
		{mcpTool("a", described, `"b": {"const": "`+strings.Repeat("c", 20_000)+`"}`), "claude-desktop", tooldoc.Options{}, "the limit is 16384"},
	} {
		c.options.Targets = []provider.Target{c.target}
		got := strings.Join(messagesFrom(analyzeAs(c.source, c.options), diagnostics.Warning), "\n")
		if !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%+v: got %q, want %q", c.options, got, c.want)
		}
	}
}

func TestStrictTargetsFixSchemasAndLeaveTheFlag(t *testing.T) {
	source := mcpTool("find", "Finds the orders of one customer.", `"limit": {"type": "integer", "minimum": 1, "description": "The most."}`)
	for target, wanted := range map[provider.Target][]string{
		"anthropic-strict": {`"additionalProperties": false`, `"type": "integer", "description"`},
		"openai-strict":    {`"additionalProperties": false`, `"required": ["limit"]`, `["integer", "null"]`, `"minimum": 1`},
	} {
		fixed, err := analyzeAs(source, tooldoc.Options{Targets: []provider.Target{target}}).Fix(fix.Selection{Unsafe: true})
		after := fixed.After.Source()
		lacksPart := slices.ContainsFunc(wanted, func(part string) bool { return !strings.Contains(after, part) })
		if err != nil || lacksPart || strings.Contains(after, `"strict"`) || messagesFrom(fixed.After, diagnostics.Error) != nil {
			t.Errorf("%s: %v\n%s", target, err, after)
		}
	}
}
