package convert

import (
	"slices"

	"tooldef/internal/jsonedit"
	"tooldef/internal/provider"
)

// Entry wraps the members of a function tool as an entry of a shape's list. Gemini's then goes into Declarations.
func Entry(shape provider.Shape, members ...jsonedit.Value) jsonedit.Value {
	tag := jsonedit.String("function").Named("type")
	switch shape {
	case provider.OpenAIShape:
		return jsonedit.Object(tag, jsonedit.Object(members...).Named("function"))
	case provider.ResponsesShape:
		return jsonedit.Object(slices.Insert(members, 0, tag)...)
	case provider.BedrockShape:
		return jsonedit.Object(jsonedit.Object(members...).Named("toolSpec"))
	default:
		return jsonedit.Object(members...)
	}
}

// Declarations is the entry of Gemini's list that holds functions.
func Declarations(functions ...jsonedit.Value) jsonedit.Value {
	return jsonedit.Object(jsonedit.Array(functions...).Named("functionDeclarations"))
}

// SchemaMember is the member of a tool that holds its schema.
func SchemaMember(shape provider.Shape, schema jsonedit.Value) jsonedit.Value {
	if shape == provider.BedrockShape {
		schema = jsonedit.Object(schema.Named("json"))
	}
	return schema.Named(shape.SchemaKey())
}

// ChoiceMember is the member that holds a tool choice: in Bedrock's toolConfig, and in the others' request.
func ChoiceMember(shape provider.Shape, choice jsonedit.Value) jsonedit.Value {
	switch shape {
	case provider.GeminiShape:
		return jsonedit.Object(choice.Named("functionCallingConfig")).Named("toolConfig")
	case provider.BedrockShape:
		return choice.Named("toolChoice")
	default:
		return choice.Named("tool_choice")
	}
}

// outputKey returns the key under which a shape holds the JSON Schema of a tool's result, or "".
func outputKey(shape provider.Shape) string {
	switch shape {
	case provider.MCPShape:
		return "outputSchema"
	case provider.ResponsesShape:
		return "output_schema"
	case provider.GeminiShape:
		return "responseJsonSchema"
	default:
		return ""
	}
}
