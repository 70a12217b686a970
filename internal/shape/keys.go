package shape

import (
	"slices"
	"strings"

	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
)

// Key returns a written key as the shape's descriptor and its owner's data spell it.
func (s *Shape) Key(written string) string {
	if s.Protobuf {
		return CamelCase(written)
	}
	return written
}

// IsSchemaKey reports whether the shape holds a function's schema under a written key.
func (s *Shape) IsSchemaKey(written string) bool {
	return written == s.SchemaKey || s.IsJSONSchemaKey(written)
}

// BareSchemaKey is the key that several shapes share, so that it shows none of them.
const BareSchemaKey = "parameters"

// IsAnySchemaKey reports whether some shape holds a function's schema under a written key.
func IsAnySchemaKey(written string) bool {
	return slices.ContainsFunc(All, func(s *Shape) bool { return s.IsSchemaKey(written) })
}

// WithSchemaMember returns the shape that a schema's key and wrapper show, or nil.
func WithSchemaMember(member jsontree.Node) (shown *Shape) {
	for _, s := range All {
		switch {
		case s.SchemaKey != member.Key(), s.SchemaKey == BareSchemaKey:
		case s.SchemaWrapper == "":
			shown = s
		case member.Len() == 1 && member.Has(s.SchemaWrapper):
			return s
		}
	}
	return shown
}

// IsJSONSchemaKey reports whether a written key is the shape's JSONSchemaKey.
func (s *Shape) IsJSONSchemaKey(written string) bool {
	return s.JSONSchemaKey != "" && s.Key(written) == s.JSONSchemaKey
}

// Field returns the JSON Schema, with a description, of a written key of a tool.
func (s *Shape) Field(written string) jsontree.Node { return s.Owner.Field(s.Key(written)) }

// Builtin returns the fact for one of the owner's own tools as the shape has it, or nil.
func (s *Shape) Builtin(kind string) *provider.Fact {
	for _, fact := range s.Facts(provider.BuiltinTool) {
		if fact.Lists(kind) {
			return fact
		}
	}
	return nil
}

// FieldOf is Field for a tool of a built-in type, or of none. The field TYPE.KEY goes before the field KEY.
func (s *Shape) FieldOf(builtinType, written string) jsontree.Node {
	return s.Owner.Field(builtinType + "." + written).Or(s.Field(written))
}

// CamelCase spells a snake_case key in camelCase.
func CamelCase(key string) string {
	head, rest, found := strings.Cut(key, "_")
	if !found || head == "" || rest == "" {
		return key
	}
	return head + CamelCase(strings.ToUpper(rest[:1])+rest[1:])
}
