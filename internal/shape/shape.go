// Package shape describes the ways in which a tool is written: the keys, the wrapper and the tool choice of each.
package shape

import (
	"slices"
	"strings"

	"tooldef/internal/provider"
)

// Shape is one way to write tools. Shapes are compared by address, and nil is a shape that is not known.
// An empty field means that the shape has no such thing.
type Shape struct {
	// Name is for flags, the config and the conditions of facts. Title is for messages.
	Name, Title string
	// Owner is the provider that defines the shape. Its data file lists the keys of a tool.
	Owner provider.Target

	// Type is the type that a function must have, and OptionalType the one that it may have.
	Type, OptionalType string
	// Wrapper is the key under which an entry of the list holds its function.
	Wrapper string
	// Group is the key under which an entry of the list holds several functions.
	Group string
	// LegacyList is the key of a request's list whose functions have no wrapper.
	LegacyList string
	// ListHolder is the member of a request that holds the list, where the request itself does not.
	ListHolder string

	// SchemaKey holds a function's schema, which lies one level deeper if there is a SchemaWrapper.
	SchemaKey, SchemaWrapper string
	// NeedsSchemaKey says that the owner's SDK demands the key, although its server may not.
	NeedsSchemaKey bool
	// SDKTakesSets says that the owner's Python SDK turns a set in a schema into a list.
	SDKTakesSets bool
	// OutputKey holds the JSON Schema of a function's result.
	OutputKey string
	// Protobuf marks a shape whose keys may also be in snake_case, and whose SchemaKey and OpenAPIOutputKey hold a
	// subset of OpenAPI. JSON Schema then goes under JSONSchemaKey and OutputKey.
	Protobuf                        bool
	JSONSchemaKey, OpenAPIOutputKey string

	// HasStrict says that a function can be strict. Where StrictByDefault, it is so unless it says otherwise.
	HasStrict, StrictByDefault bool
	// KeyedBuiltins says that a built-in tool is written as {"googleSearch": {}}, with no type.
	KeyedBuiltins bool
	// Builtins lists the owner's tools that have a counterpart in another shape.
	Builtins []Builtin
	Cache    CacheMarker
	Choice   ChoiceForm
}

// ToolSearch is the job of the built-in tool that finds deferred tools.
const ToolSearch = "tool search"

// Builtin is one of a provider's own tools.
type Builtin struct {
	Job string
	// Stem starts the type of each of its versions.
	Stem string
	// Entry is the JSON that a conversion writes for it.
	Entry string
}

// CacheMarker is how a shape asks for the prompt to be cached up to a tool.
type CacheMarker struct {
	Key, Type string
	// IsEntry says that the marker follows the tool in the list, and is not one of its members.
	IsEntry bool
}

// JobOf returns what a built-in tool of a type does, or "" if no other shape has a counterpart.
func (s *Shape) JobOf(builtinType string) string {
	for _, builtin := range s.Builtins {
		if strings.HasPrefix(builtinType, builtin.Stem) {
			return builtin.Job
		}
	}
	return ""
}

// Named returns the shape with a name, or nil.
func Named(name string) *Shape { return find(func(s *Shape) bool { return s.Name == name }) }

func find(matches func(*Shape) bool) *Shape {
	if i := slices.IndexFunc(All, matches); i >= 0 {
		return All[i]
	}
	return nil
}

// Names lists the names of All.
func Names() []string {
	names := make([]string, len(All))
	for i, s := range All {
		names[i] = s.Name
	}
	return names
}

// Of returns a provider's first shape, or nil if it defines none.
func Of(owner provider.Target) *Shape { return find(func(s *Shape) bool { return s.Owner == owner }) }

// WithWrapper returns the shape that holds a function under a key, or nil.
func WithWrapper(key string) *Shape {
	return find(func(s *Shape) bool { return key != "" && s.Wrapper == key })
}

func (s *Shape) String() string { return s.Name }

// Facts returns the owner's facts on a check that hold for a plain tool of the shape.
func (s *Shape) Facts(check provider.Check) []*provider.Fact {
	return s.Owner.FactsOn(check, provider.Mode{Shape: s.Name})
}

// ToolKeys returns the keys that a function may have.
func (s *Shape) ToolKeys() []string { return s.Facts(provider.ToolKeys)[0].Keys }

// HasKey reports whether the key is one of ToolKeys.
func (s *Shape) HasKey(key string) bool { return slices.Contains(s.ToolKeys(), key) }
