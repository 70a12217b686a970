package syntax

import (
	"slices"
	"strings"
)

// schemaKeys are the keys under which providers take a tool's schema.
var schemaKeys = []string{"input_schema", "inputSchema", "parameters", "parametersJsonSchema", "parameters_json_schema"}

// IsSchemaKey reports whether some provider takes a tool's schema under the key.
func IsSchemaKey(key string) bool {
	return len(key) >= len("parameters") && slices.Contains(schemaKeys, key)
}

// MayHoldTool tells nearly every text without a tool from the rest, for the price of a few substring searches.
func MayHoldTool(source string) bool {
	return slices.ContainsFunc(schemaKeys, func(key string) bool { return hasKey(source, key) }) && hasKey(source, "name")
}

// hasKey reports whether the word stands somewhere as a key would: before a colon or an equals sign or,
// as JavaScript's shorthand, before a comma or a brace.
func hasKey(source, word string) bool {
	for {
		_, after, found := strings.Cut(source, word)
		if !found {
			return false
		}
		source = strings.TrimLeft(after, "\"' \t\r\n")
		if strings.IndexAny(source[:min(len(source), 1)], ":=,}") == 0 {
			return true
		}
	}
}
