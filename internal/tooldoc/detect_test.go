package tooldoc_test

import (
	"fmt"
	"strings"
	"testing"

	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/shape"
	"tooldef/internal/tooldoc"
)

// tools spells one function in each form, for the word in capitals that stands for it in a test.
var tools = strings.NewReplacer(
	"CLAUDE", `{"name": "a", "input_schema": {"type": "object"}}`,
	"CHAT", `{"type": "function", "function": {"name": "a", "parameters": {"type": "object"}}}`,
	"FLAT", `{"type": "function", "name": "a", "parameters": {"type": "object"}}`,
	"GEMINI", `{"functionDeclarations": [{"name": "a", "parameters": {"type": "object"}}]}`,
	"MCP", `{"name": "a", "inputSchema": {"type": "object"}}`,
	"BEDROCK", `{"toolSpec": {"name": "a", "inputSchema": {"json": {"type": "object"}}}}`,
	"BARE", `{"name": "a", "parameters": {"type": "object"}}`,
	"LABEL", `{"name": "a", "description": "Does a thing."}`,
)

type detection struct {
	source    string
	shape     *shape.Shape
	targets   string
	certainty tooldoc.Certainty
}

func checkDetections(t *testing.T, options tooldoc.Options, detections []detection) {
	t.Helper()
	for _, want := range detections {
		doc := tooldoc.Read(jsontree.Parse(tools.Replace(want.source)), options)[0]
		got := detection{want.source, doc.Shape, strings.Trim(fmt.Sprint(doc.Targets), "[]"), doc.Certainty}
		if got != want {
			t.Errorf("%s\n got %s for %q with certainty %d\nwant %s for %q with certainty %d",
				want.source, got.shape, got.targets, got.certainty, want.shape, want.targets, want.certainty)
		}
	}
}

var anyFile = tooldoc.Options{Filename: "any.json"}

func TestListsAreDetectedByTheirTools(t *testing.T) {
	checkDetections(t, anyFile, []detection{
		{`[CLAUDE]`, shape.Anthropic, "anthropic", tooldoc.ProviderTools},
		{`[CHAT]`, shape.OpenAI, "openai", tooldoc.ProviderTools},
		{`[FLAT]`, shape.Responses, "openai", tooldoc.ProviderTools},
		{`[GEMINI]`, shape.Gemini, "gemini", tooldoc.ProviderTools},
		{`[MCP]`, shape.MCP, "mcp", tooldoc.ProviderTools},
		{`[BEDROCK]`, shape.Bedrock, "bedrock", tooldoc.ProviderTools},
		{`[CLAUDE, CHAT, CHAT]`, shape.OpenAI, "openai", tooldoc.ProviderTools},
		{`[MCP, CLAUDE]`, shape.Anthropic, "anthropic", tooldoc.ProviderTools},
		{`[CLAUDE, LABEL]`, shape.Anthropic, "anthropic", tooldoc.ProviderTools},
		{`[{"name": "a", "parameters": {"type": "OBJECT"}}]`, shape.Gemini, "gemini", tooldoc.ProviderTools},
		{`[BARE]`, shape.OpenAI, "", tooldoc.BareParameters},
		{`{"functions": [BARE]}`, shape.OpenAI, "openai", tooldoc.Lookalike},
		{`[{"type": "mcp", "name": "docs"}]`, shape.Responses, "openai", tooldoc.Lookalike},
		{`[LABEL]`, shape.Anthropic, "", tooldoc.AppFormat},
		{`[{"name": "a", "inputSchema": {"$ref": "#/definitions/A"}}]`, shape.MCP, "", tooldoc.AppFormat},
		{`[{"name": "a", "input_schema": "schemas/a.json"}]`, shape.Anthropic, "", tooldoc.AppFormat},
		{`[{"name": "a", "parameters": [{"name": "id"}]}]`, shape.OpenAI, "", tooldoc.AppFormat},
	})
}

func TestRequestsAreDetectedByTheirKeysAndModel(t *testing.T) {
	checkDetections(t, anyFile, []detection{
		{`{"model": "claude-opus-5", "messages": [], "tools": [CLAUDE]}`, shape.Anthropic, "anthropic", tooldoc.ProviderRequest},
		{`{"model": "claude-opus-5", "messages": [], "system": "", "tools": [CHAT]}`, shape.Anthropic, "anthropic", tooldoc.ProviderRequest},
		{`{"model": "claude-opus-5", "messages": [], "tools": [LABEL]}`, shape.Anthropic, "anthropic", tooldoc.ProviderRequest},
		{`{"anthropic_version": "v", "tools": [MCP]}`, shape.Anthropic, "anthropic", tooldoc.ProviderRequest},
		{`{"model": "gpt-5", "messages": [], "tools": [FLAT]}`, shape.OpenAI, "openai", tooldoc.ProviderRequest},
		{`{"model": "o3", "input": "", "tools": [CHAT]}`, shape.Responses, "openai", tooldoc.ProviderRequest},
		{`{"result": {"tools": [MCP]}}`, shape.MCP, "mcp", tooldoc.ProviderRequest},
		{`{"contents": [], "tools": [BARE]}`, shape.Gemini, "gemini", tooldoc.ProviderRequest},
		{`{"modelId": "amazon.nova-pro", "toolConfig": {"tools": [BEDROCK]}}`, shape.Bedrock, "bedrock", tooldoc.ProviderRequest},
		{`{"modelId": "us.anthropic.claude-sonnet-5", "toolConfig": {"tools": [BEDROCK]}}`, shape.Bedrock, "anthropic bedrock", tooldoc.ProviderRequest},

		{`{"messages": [], "tools": [CHAT]}`, shape.OpenAI, "openai", tooldoc.ProviderTools},
		{`{"model": "claude-opus-5", "tools": [MCP]}`, shape.MCP, "mcp", tooldoc.ProviderTools},
		{`{"model": "gpt-5", "tools": [BARE]}`, shape.OpenAI, "", tooldoc.BareParameters},
		{`{"model": "gpt-5", "tools": [LABEL]}`, shape.OpenAI, "", tooldoc.AppFormat},

		{`{"model": "phi-4", "messages": [], "tools": [CHAT]}`, shape.OpenAI, "openai", tooldoc.Lookalike},
		{`{"provider": "openai", "model": "gpt-5", "messages": [], "tools": [CHAT]}`, shape.OpenAI, "openai", tooldoc.Lookalike},
		{`{"models": ["a/b"], "messages": [], "tools": [CHAT]}`, shape.OpenAI, "openai", tooldoc.Lookalike},
		{`[CHAT, {"type": "openrouter:web_search"}]`, shape.OpenAI, "openai", tooldoc.Lookalike},
		{`{"model": "openai/gpt-5", "messages": [], "tools": [CHAT]}`, shape.OpenAI, "openai", tooldoc.Lookalike},
		{`{"model": "gpt-5", "max_tokens": 9, "messages": [], "tools": [CLAUDE]}`, shape.Anthropic, "anthropic", tooldoc.Lookalike},

		{`{"model": "claude-opus-5", "messages": [], "tools": [CHAT]}`, shape.OpenAI, "anthropic", tooldoc.SisterAPI},
		{`{"model": "gemini-3-pro", "input": "", "tools": [FLAT]}`, shape.Responses, "gemini", tooldoc.SisterAPI},
		{`{"name": "agent", "model": "claude-opus-5", "tools": [CLAUDE]}`, shape.Anthropic, "anthropic", tooldoc.SisterAPI},
		{`{"type": "realtime", "tools": [FLAT]}`, shape.Responses, "openai", tooldoc.SisterAPI},
		{`{"session": {"tools": [FLAT]}}`, shape.Responses, "openai", tooldoc.SisterAPI},
		{`{"modelId": "amazon.nova-2-sonic-v1:0", "tools": [BEDROCK]}`, shape.Bedrock, "bedrock", tooldoc.SisterAPI},
	})
}

func TestTheFileNameSaysClaudeUnlessTheToolsShowOtherwise(t *testing.T) {
	for _, name := range []string{"shop.tools.json", "<stdin>"} {
		checkDetections(t, tooldoc.Options{Filename: name}, []detection{
			{`[LABEL]`, shape.Anthropic, "anthropic", tooldoc.ProviderTools},
			{`[{"name": "a", "input_shema": {"type": "object"}}]`, shape.Anthropic, "anthropic", tooldoc.ProviderTools},
			{`[{"name": "a", "description": "", "category": "b"}]`, shape.Anthropic, "", tooldoc.AppFormat},
			{`[BARE]`, shape.OpenAI, "", tooldoc.BareParameters},
		})
	}
}

func TestOptionsOverruleDetection(t *testing.T) {
	checkDetections(t, tooldoc.Options{Filename: "any.json", Shape: shape.Anthropic}, []detection{
		{`[LABEL]`, shape.Anthropic, "anthropic", tooldoc.ProviderRequest},
		{`[CHAT]`, shape.Anthropic, "anthropic", tooldoc.ProviderRequest},
	})
	checkDetections(t, tooldoc.Options{Filename: "any.json", Targets: []provider.Target{"gemini-openapi"}}, []detection{
		{`[BARE]`, shape.Gemini, "gemini-openapi", tooldoc.ProviderTools},
		{`[MCP]`, shape.MCP, "gemini-openapi", tooldoc.ProviderTools},
	})
	checkDetections(t, tooldoc.Options{Filename: "any.json", Targets: []provider.Target{"cursor", provider.Common}}, []detection{
		{`[MCP]`, shape.MCP, "anthropic openai gemini mcp claude-code claude-desktop vscode cursor", tooldoc.ProviderTools},
	})
}
