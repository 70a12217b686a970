package sample

import "strings"

// WithSchema is a file of one tool that has the root schema.
func WithSchema(root string) string { return `[{"name": "t", "input_schema": ` + root + `}]` }

// WithParameter is a file of one tool whose parameter p has the schema.
func WithParameter(schema string) string {
	return WithSchema(`{"type": "object", "properties": {"p": ` + schema + `}}`)
}

// AsStrict makes the tool of such a file strict.
func AsStrict(file string) string {
	return strings.Replace(file, `"name": "t"`, `"name": "t", "strict": true`, 1)
}

// AsResponses puts the tool of such a file in the shape of OpenAI's Responses.
func AsResponses(file string) string {
	return strings.NewReplacer(`"name": "t"`, `"type": "function", "name": "t"`, "input_schema", "parameters").Replace(file)
}
