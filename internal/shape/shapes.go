package shape

import "tooldef/internal/provider"

// All lists every shape, in the order in which they win a tie.
var All = []*Shape{Anthropic, OpenAI, Responses, Gemini, MCP, Bedrock}

// Default is the shape of tools that show no other.
var Default = Anthropic

// Anthropic is the shape of the Messages API.
var Anthropic = &Shape{
	Name:         "anthropic",
	Title:        "Anthropic",
	Owner:        provider.Anthropic,
	OptionalType: "custom",
	SchemaKey:    "input_schema",
	HasStrict:    true,
	Builtins: []Builtin{
		{"web search", "web_search_", `{"type": "web_search_20250305", "name": "web_search"}`},
		{"code execution", "code_execution_", `{"type": "code_execution_20250825", "name": "code_execution"}`},
		{"web fetch", "web_fetch_", `{"type": "web_fetch_20250910", "name": "web_fetch"}`},
		{ToolSearch, "tool_search_tool_", `{"type": "tool_search_tool_bm25_20251119", "name": "tool_search_tool_bm25"}`},
	},
	Cache: CacheMarker{Key: "cache_control", Type: "ephemeral"},
	Choice: ChoiceForm{
		Key:       "tool_choice",
		Auto:      `{"type": "auto"}`,
		Any:       `{"type": "any"}`,
		None:      `{"type": "none"}`,
		Named:     `{"type": "tool", "name": %s}`,
		SerialKey: "disable_parallel_tool_use",
	},
}

// OpenAI is the shape of the Chat Completions API.
var OpenAI = &Shape{
	Name:       "openai",
	Title:      "OpenAI Chat",
	Owner:      provider.OpenAI,
	Type:       "function",
	Wrapper:    "function",
	LegacyList: "functions",
	SchemaKey:  "parameters",
	HasStrict:  true,
	Choice: ChoiceForm{
		Key:         "tool_choice",
		Auto:        `"auto"`,
		Any:         `"required"`,
		None:        `"none"`,
		Named:       `{"type": "function", "function": {"name": %s}}`,
		ParallelKey: "parallel_tool_calls",
	},
}

// Responses is the shape of OpenAI's Responses API.
var Responses = &Shape{
	Name:            "openai-responses",
	Title:           "OpenAI Responses",
	Owner:           provider.OpenAI,
	Type:            "function",
	SchemaKey:       "parameters",
	NeedsSchemaKey:  true,
	OutputKey:       "output_schema",
	HasStrict:       true,
	StrictByDefault: true,
	Builtins: []Builtin{
		{"web search", "web_search", `{"type": "web_search"}`},
		{"code execution", "code_interpreter", `{"type": "code_interpreter", "container": {"type": "auto"}}`},
		{ToolSearch, "tool_search", `{"type": "tool_search"}`},
	},
	Choice: ChoiceForm{
		Key:           "tool_choice",
		Auto:          `"auto"`,
		Any:           `"required"`,
		None:          `"none"`,
		Named:         `{"type": "function", "name": %s}`,
		ParallelKey:   "parallel_tool_calls",
		TakesBuiltins: true,
	},
}

// Gemini is the shape of generateContent, in the Gemini API and on Vertex.
var Gemini = &Shape{
	Name:             "gemini",
	Title:            "Gemini",
	Owner:            provider.Gemini,
	Group:            "functionDeclarations",
	SchemaKey:        "parameters",
	SDKTakesSets:     true,
	OutputKey:        "responseJsonSchema",
	Protobuf:         true,
	JSONSchemaKey:    "parametersJsonSchema",
	OpenAPIOutputKey: "response",
	KeyedBuiltins:    true,
	Builtins: []Builtin{
		{"web search", "googleSearch", `{"googleSearch": {}}`},
		{"code execution", "codeExecution", `{"codeExecution": {}}`},
		{"web fetch", "urlContext", `{"urlContext": {}}`},
	},
	Choice: ChoiceForm{
		Holder: "toolConfig",
		Key:    "functionCallingConfig",
		Auto:   `{"mode": "AUTO"}`,
		Any:    `{"mode": "ANY"}`,
		None:   `{"mode": "NONE"}`,
		Named:  `{"mode": "ANY", "allowedFunctionNames": [%s]}`,
	},
}

// MCP is the shape of a tools/list result.
var MCP = &Shape{
	Name:         "mcp",
	Title:        "MCP",
	Owner:        provider.MCP,
	SchemaKey:    "inputSchema",
	SDKTakesSets: true,
	OutputKey:    "outputSchema",
}

// Bedrock is the shape of the Converse API.
var Bedrock = &Shape{
	Name:          "bedrock",
	Title:         "Bedrock",
	Owner:         provider.Bedrock,
	Wrapper:       "toolSpec",
	ListHolder:    "toolConfig",
	SchemaKey:     "inputSchema",
	SchemaWrapper: "json",
	HasStrict:     true,
	KeyedBuiltins: true,
	Cache:         CacheMarker{Key: "cachePoint", Type: "default", IsEntry: true},
	Choice: ChoiceForm{
		Key:   "toolChoice",
		Auto:  `{"auto": {}}`,
		Any:   `{"any": {}}`,
		Named: `{"tool": {"name": %s}}`,
	},
}
