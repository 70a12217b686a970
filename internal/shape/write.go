package shape

import "tooldef/internal/jsonedit"

// Entry makes an entry of the list from a function's members. In a shape with a Group, it then goes into Grouped.
func (s *Shape) Entry(members ...jsonedit.Value) jsonedit.Value {
	if s.Wrapper != "" {
		return s.Wrapped(jsonedit.Object(members...))
	}
	return s.typed(members...)
}

// Wrapped is the entry that holds a function under the shape's Wrapper.
func (s *Shape) Wrapped(function jsonedit.Value) jsonedit.Value {
	return s.typed(function.Named(s.Wrapper))
}

// Grouped is the entry that holds functions under the shape's Group.
func (s *Shape) Grouped(functions ...jsonedit.Value) jsonedit.Value {
	return jsonedit.Object(jsonedit.Array(functions...).Named(s.Group))
}

// SchemaMember is the member of a function that holds its schema.
func (s *Shape) SchemaMember(schema jsonedit.Value) jsonedit.Value {
	if s.SchemaWrapper != "" {
		schema = jsonedit.Object(schema.Named(s.SchemaWrapper))
	}
	return schema.Named(s.SchemaKey)
}

func (s *Shape) typed(members ...jsonedit.Value) jsonedit.Value {
	if s.Type == "" {
		return jsonedit.Object(members...)
	}
	return jsonedit.Object(jsonedit.String(s.Type).Named("type")).With(members...)
}
