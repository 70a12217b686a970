package convert_test

import (
	"strings"
	"testing"

	"tooldef/internal/convert"
	"tooldef/internal/engine"
	"tooldef/internal/shape"
	"tooldef/internal/testing/promises"
	"tooldef/internal/tooldoc"
)

const (
	anthropicTool = `{"name": "a", "input_schema": {"type": "object"}}`
	mcpTool       = `{"name": "a", "inputSchema": {"type": "object"}}`
	geminiTool    = `{"name": "a", "parameters": {"type": "OBJECT"}}`
	twoAgents     = `{"v": 1, "agents": [{"id": 1, "tools": [` + anthropicTool + `]}, {"tools": []}, {"id": 2, "tools": [` + anthropicTool + `]}]}`
)

func toMCP(source, path string) (convert.Result, error) {
	return engine.Convert(source, tooldoc.Options{ToolsPath: path}, shape.MCP)
}

func TestListsAtAPathStayWhereTheyAre(t *testing.T) {
	for name, source := range promises.Layouts(twoAgents) {
		result, err := toMCP(source, "agents.#.tools")
		if err != nil || result.Losses != nil ||
			result.Text != strings.NewReplacer("input_schema", "inputSchema", `\u0069nput_schema`, "inputSchema").Replace(source) {
			t.Errorf("%s: %v, %v\n%s", name, err, result.Losses, result.Text)
		}
	}
	for _, c := range []struct{ path, source, want string }{
		{"agents.#(id==2).tools", twoAgents, strings.Replace(twoAgents, anthropicTool+"]}]", mcpTool+"]}]", 1)},
		{"config", `{"config": {"tools": [` + anthropicTool + `]}}`, `{"config": {"tools": [` + mcpTool + `]}}`},
		{"a.b", `{"a": {"b": [{"functionDeclarations": [` + geminiTool + `]}]}}`, `{"a": {"b": [` + mcpTool + `]}}`},
		{"absent", anthropicTool, mcpTool},
	} {
		if result, err := toMCP(c.source, c.path); err != nil || result.Text != c.want {
			t.Errorf("%s: %v\n%s", c.path, err, result.Text)
		}
	}
}

func TestLossesAtAPathPointIntoTheFile(t *testing.T) {
	result, err := toMCP(`{"a": {"tool_choice": {"type": "any"}, "tools": [{"name": "a", "input_schema": {"type": "object"}, "strict": true}]}}`, "a.tools")
	var got []string
	for _, loss := range result.Losses {
		got = append(got, string(loss.Outcome)+" "+loss.Node.Pointer())
	}
	if err != nil || strings.Join(got, ", ") != "refused /a/tool_choice, dropped /a/tools/0/strict" {
		t.Error(got, err)
	}
}

func TestPathToAnythingButWholeListsIsRefused(t *testing.T) {
	for path, source := range map[string]string{
		"a.#.tool":                 `{"a": [{"tool": ` + anthropicTool + `}, {"tool": ` + anthropicTool + `}]}`,
		"a.0":                      `{"a": [` + anthropicTool + `, ` + anthropicTool + `]}`,
		"a.#.functionDeclarations": `{"a": [{"functionDeclarations": [` + geminiTool + `]}, {"functionDeclarations": [` + geminiTool + `]}]}`,
	} {
		if result, err := toMCP(source, path); err == nil || !strings.Contains(err.Error(), "whole arrays") {
			t.Errorf("%s: %v\n%s", path, err, result.Text)
		}
	}
}
