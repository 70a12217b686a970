package syntax

import (
	"slices"
	"strings"

	"tooldef/internal/jsontree"
)

// This file holds what the readers know of the providers' SDKs.

// isConstructor reports whether a Python call makes an object of just its keyword arguments.
// Any other call may add to them.
func isConstructor(callee string) bool {
	switch callee {
	case "dict", "Tool", "Schema", "FunctionDeclaration", "FunctionDefinition", "ToolAnnotations",
		"ToolParam", "BetaToolParam", "FunctionToolParam", "ChatCompletionToolParam", "ChatCompletionFunctionToolParam":
		return true
	}
	return false
}

// keyOfKeyword returns the key under which an SDK sends a keyword argument.
func (r *reader) keyOfKeyword(callee, keyword string) string {
	switch {
	case callee == "Schema" && (keyword == "ref" || keyword == "defs"):
		return "$" + keyword
	case callee == "Tool" && (keyword == "meta" || keyword == "_meta"):
		return "_meta"
	case callee == "Schema", callee == "ToolAnnotations", callee == "Tool" && r.importsMCP():
		return camelCase(keyword)
	}
	return keyword
}

// camelCase also drops the underscore of protobuf's type_.
func camelCase(keyword string) string {
	words := strings.Split(keyword, "_")
	for i, word := range words {
		if i > 0 && word != "" {
			words[i] = strings.ToUpper(word[:1]) + word[1:]
		}
	}
	return strings.Join(words, "")
}

var typeNames = []string{"STRING", "NUMBER", "INTEGER", "BOOLEAN", "ARRAY", "OBJECT", "NULL"}

// typeConstant evaluates the types of Google's SDKs, such as Type.OBJECT. Any other dotted name is unknown.
func (r *reader) typeConstant(start, end int) value {
	enum, name := r.text(end-3), r.text(end-1)
	isGooglesEnum := enum == "Type" || strings.HasSuffix(enum, "SchemaType")
	if !isGooglesEnum || !slices.Contains(typeNames, name) {
		return unknown(start, end)
	}
	// The older SDKs have lower case, which every provider takes.
	if enum != "Type" || !r.importsGoogle() {
		name = strings.ToLower(name)
	}
	return value{kind: jsontree.String, text: name, start: start, end: end, usesName: true}
}

// RedirectsClient reports whether code seems to point the client of OpenAI or Anthropic at another address.
func RedirectsClient(source string) bool {
	makesClient := strings.Contains(source, "OpenAI(") || strings.Contains(source, "Anthropic(")
	return makesClient && (strings.Contains(source, "base_url") || strings.Contains(source, "baseURL"))
}

// MakesOpenAIClient reports whether code seems to call OpenAI through its own SDK.
func MakesOpenAIClient(source string) bool {
	return strings.Contains(source, "OpenAI(") || strings.Contains(source, "openai.chat.") || strings.Contains(source, "openai.responses.")
}

func importsMCP(source string) bool {
	return strings.Contains(source, "from mcp") || strings.Contains(source, "import mcp")
}

func importsGoogle(source string) bool { return strings.Contains(source, "google") }
