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

// keyEndings has an ending of each schema key. Two searches for these, which start with rarer letters,
// cost far less than a search for each key.
var keyEndings = []string{"hema", "meters"}

// MayHoldTool tells nearly every text without a tool from the rest, for the price of a few substring searches.
func MayHoldTool(source string) bool {
	hasSchemaKey := slices.ContainsFunc(keyEndings, func(ending string) bool { return hasKey(source, ending, schemaKeys...) })
	return hasSchemaKey && hasKey(source, "name", "name")
}

// hasKey looks for an ending, and reports whether it somewhere ends one of the words where a key would stand.
func hasKey(source, ending string, words ...string) bool {
	for end := 0; ; {
		found := strings.Index(source[end:], ending)
		if found < 0 {
			return false
		}
		end += found + len(ending)
		isWord := slices.ContainsFunc(words, func(word string) bool { return strings.HasSuffix(source[:end], word) })
		if isWord && followsKey(source[end:]) {
			return true
		}
	}
}

// followsKey reports whether a text starts with a colon or an equals sign or, as after JavaScript's shorthand,
// with a comma or a brace.
func followsKey(rest string) bool {
	rest = strings.TrimLeft(rest, "\"' \t\r\n")
	return rest != "" && strings.ContainsAny(rest[:1], ":=,}")
}
