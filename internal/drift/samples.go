package main

import (
	"maps"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// maxDepth ends the descent into recursive schemas.
const maxDepth = 12

// schemaKeys hold a tool's own JSON Schema, of which the documents say only that it is an object.
var schemaKeys = []string{"input_schema", "parameters", "output_schema"}

// samples returns values that between them use every branch, property and listed value of a schema.
func samples(schema *jsonschema.Schema, depth int) []any {
	switch {
	case schema == nil:
		return []any{anyString}
	case depth > maxDepth:
		return nil
	case schema.Ref != nil:
		return samples(schema.Ref, depth)
	case schema.Const != nil:
		return []any{*schema.Const}
	case schema.Enum != nil:
		return schema.Enum.Values
	}
	var all []any
	for _, branch := range slices.Concat(schema.OneOf, schema.AnyOf) {
		all = append(all, samples(branch, depth+1)...)
	}
	if all == nil && schema.Types != nil {
		return samplesOfType(schema, depth)
	}
	return all
}

func samplesOfType(schema *jsonschema.Schema, depth int) []any {
	switch schema.Types.ToStrings()[0] {
	case "object":
		return objectSamples(schema, depth)
	case "array":
		var arrays []any
		for _, item := range samples(schema.Items2020, depth+1) {
			arrays = append(arrays, []any{item})
		}
		return arrays
	case "string":
		return []any{stringSample(schema)}
	case "boolean":
		return []any{false, true}
	case "null":
		return []any{nil}
	}
	if schema.Minimum != nil {
		least, _ := schema.Minimum.Float64()
		return []any{least}
	}
	return []any{1.0}
}

func stringSample(schema *jsonschema.Schema) string {
	if schema.MaxLength != nil && *schema.MaxLength < len(anyString) {
		return strings.ToUpper(anyString[:*schema.MaxLength])
	}
	return anyString
}

// objectSamples returns the smallest object, and that object with each sample of each property in turn.
func objectSamples(schema *jsonschema.Schema, depth int) []any {
	choices := map[string][]any{}
	for key, property := range schema.Properties {
		choices[key] = samples(property, depth+1)
		if slices.Contains(schemaKeys, key) {
			choices[key] = []any{emptySchema}
		}
	}
	if others, ok := schema.AdditionalProperties.(*jsonschema.Schema); ok {
		choices[anyString] = samples(others, depth+1)
	}
	smallest := object{}
	for _, key := range slices.Concat(schema.Required, neededByProse(schema)) {
		if len(choices[key]) == 0 {
			return nil
		}
		smallest[key] = choices[key][0]
	}
	objects := []any{smallest}
	for _, key := range slices.Sorted(maps.Keys(choices)) {
		for _, value := range choices[key] {
			objects = append(objects, with(smallest, key, value))
		}
	}
	return objects
}

// neededByProse returns the keys that only a description demands: OpenAI's MCP tool needs an address.
func neededByProse(schema *jsonschema.Schema) []string {
	if schema.Properties["server_url"] != nil {
		return []string{"server_url"}
	}
	return nil
}

func with(original object, key string, value any) object {
	changed := maps.Clone(original)
	changed[key] = value
	return changed
}
