package main

// subject is one schema of a provider's document, and the place of its values in a request.
type subject struct {
	schema  string
	request func(value any) object
}

type object = map[string]any

// anyString is every free string, so that names which must agree across a request do.
const anyString = "kiln"

var emptySchema = object{"type": "object", "properties": object{}, "additionalProperties": false}

var anthropicSubjects = []subject{
	{"BetaToolUnion", anthropicRequest},
	{"BetaToolChoice", func(choice any) object {
		return with(anthropicRequest(object{"name": anyString, "input_schema": emptySchema}), "tool_choice", choice)
	}},
}

var openAISubjects = []subject{
	{"Tool", responsesRequest},
	{"ToolChoiceParam", responsesChoiceRequest},
	{"ChatCompletionTool", chatRequest},
	{"CustomToolChatCompletions", chatRequest},
	{"ChatCompletionToolChoiceOption", func(choice any) object {
		return with(chatRequest(chatFunction(chosenName(choice))), "tool_choice", choice)
	}},
}

// The requests name models that have no facts of their own, and hold what a tool may need beside it.

func anthropicRequest(tool any) object {
	request := object{
		"model": "claude-opus-9", "max_tokens": 1024, "messages": []any{},
		"tools": []any{tool, object{"name": "loaded", "input_schema": emptySchema}},
	}
	if typeOf(tool) == "mcp_toolset" {
		request["mcp_servers"] = []any{object{"type": "url", "name": nameAt(tool, "mcp_server_name"), "url": "https://example.com"}}
	}
	return request
}

func responsesRequest(tool any) object {
	deferred := responsesFunction("deferred")
	deferred["defer_loading"] = true
	return object{"model": "gpt-9", "input": "", "tools": []any{tool, deferred, object{"type": "tool_search"}}}
}

func responsesChoiceRequest(choice any) object {
	tools := []any{
		responsesFunction(chosenName(choice)),
		object{"type": "mcp", "server_label": nameAt(choice, "server_label"), "server_url": "https://example.com"},
		object{"type": "file_search", "vector_store_ids": []any{anyString}},
		object{"type": "code_interpreter", "container": anyString},
	}
	for _, kind := range []string{"web_search", "computer", "image_generation", "programmatic_tool_calling", "apply_patch", "shell"} {
		tools = append(tools, object{"type": kind})
	}
	return object{"model": "gpt-9", "input": "", "tools": tools, "tool_choice": choice}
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

// typeOf returns the type that a tool, a choice or a part of one declares, or "".
func typeOf(value any) string {
	members, _ := value.(object)
	name, _ := members["type"].(string)
	return name
}

// nameAt returns the string under a key of a value, so that the request can declare what the value names.
func nameAt(value any, key string) string {
	members, _ := value.(object)
	if name, ok := members[key].(string); ok {
		return name
	}
	return anyString
}

// chosenName returns the name in a choice of Responses, or under the type of one of Chat.
func chosenName(choice any) string {
	if members, _ := choice.(object); members[typeOf(choice)] != nil {
		return nameAt(members[typeOf(choice)], "name")
	}
	return nameAt(choice, "name")
}
