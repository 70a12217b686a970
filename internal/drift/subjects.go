package main

// subject is one schema of a provider's document, and the place of its values in a request.
type subject struct {
	schema  string
	request func(value any) object
}

type object = map[string]any

// word is every free string, so that names which must agree across a request do.
const word = "kiln"

var emptySchema = object{"type": "object", "properties": object{}, "additionalProperties": false}

var anthropicSubjects = []subject{
	{"BetaToolUnion", anthropicRequest},
	{"BetaToolChoice", func(choice any) object {
		return withChoice(anthropicRequest(object{"name": word, "input_schema": emptySchema}), choice)
	}},
}

var openAISubjects = []subject{
	{"Tool", responsesRequest},
	{"ToolChoiceParam", func(choice any) object { return withChoice(responsesRequest(responsesFunction(word)), choice) }},
	{"ChatCompletionTool", chatRequest},
	{"CustomToolChatCompletions", chatRequest},
	{"ChatCompletionToolChoiceOption", func(choice any) object { return withChoice(chatRequest(chatFunction(word)), choice) }},
}

// The requests name models that have no facts of their own, and hold what a tool may need beside it.

func anthropicRequest(tool any) object {
	request := object{
		"model": "claude-opus-9", "max_tokens": 1024, "messages": []any{},
		"tools": []any{tool, object{"name": "loaded", "input_schema": emptySchema}},
	}
	if typeOf(tool) == "mcp_toolset" {
		request["mcp_servers"] = []any{object{"type": "url", "name": word, "url": "https://example.com"}}
	}
	return request
}

func responsesRequest(tool any) object {
	deferred := responsesFunction("deferred")
	deferred["defer_loading"] = true
	return object{"model": "gpt-9", "input": "", "tools": []any{tool, deferred, object{"type": "tool_search"}}}
}

func chatRequest(tool any) object {
	return object{"model": "gpt-9", "messages": []any{}, "tools": []any{tool, chatFunction("other")}}
}

func responsesFunction(name string) object {
	return object{"type": "function", "name": name, "parameters": emptySchema}
}

func chatFunction(name string) object {
	return object{"type": "function", "function": object{"name": name, "parameters": emptySchema}}
}

func withChoice(request object, choice any) object {
	request["tool_choice"] = choice
	return request
}

// typeOf returns the type that a tool, a choice or a part of one declares, or "".
func typeOf(value any) string {
	members, _ := value.(object)
	name, _ := members["type"].(string)
	return name
}
