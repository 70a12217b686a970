package convert

import (
	"strings"

	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/shape"
	"tooldef/internal/text"
	"tooldef/internal/wording"
)

// jsonSchema returns a schema as JSON Schema. isOpenAPI says that it is written as Gemini's own message.
func (c *converter) jsonSchema(schema jsontree.Node, isOpenAPI bool) jsonedit.Value {
	c.markHandled(schema)
	if !isOpenAPI {
		return jsonedit.Copy(schema)
	}
	// Editing a copy of the text keeps every byte that has no reason to change.
	source, r := schema.Raw(), openAPIRewriter{}
	r.schema(jsontree.Parse(source).Root())
	for _, member := range r.dropped {
		c.addLoss(schema, Changed, "the schema loses "+wording.Quote(member.Pointer())+", which JSON Schema does not have")
	}
	return jsonedit.Copy(jsontree.Parse(text.Apply(source, r.plan.Edits())).Root())
}

// openAPIRewriter turns Gemini's message into JSON Schema.
type openAPIRewriter struct {
	plan    jsonedit.Plan
	dropped []jsontree.Node
}

func (r *openAPIRewriter) schema(s jsontree.Node) {
	types, isNullable := keyword.TypeMeant(s.Get("type").Str()), s.Get("nullable").IsTrue()
	for member := range s.Members() {
		key := shape.CamelCase(member.Key())
		k := keyword.Lookup(key)
		if key == "ref" || key == "defs" {
			k = keyword.Lookup("$" + key) // Vertex's spelling
		}
		isUnset := member.IsNull() && k != keyword.Default
		isUnspecifiedType := k == keyword.Type && member.Str() == "TYPE_UNSPECIFIED"
		onlyMarksEnum := k == keyword.Format && member.Str() == "enum"
		switch {
		case isUnset, isUnspecifiedType, onlyMarksEnum, k == keyword.Nullable:
			r.plan.Remove(member)
		case key == "propertyOrdering":
			r.plan.Remove(member)
			r.dropped = append(r.dropped, member)
		case key == "example" && !s.Has("examples"):
			r.plan.Rename(member, "examples")
			r.plan.Replace(member, jsonedit.Array(jsonedit.Copy(member)))
		case k != keyword.Unknown:
			if member.Key() != k.String() {
				r.plan.Rename(member, k.String())
			}
			r.value(k, member, types, isNullable)
		}
	}
}

func (r *openAPIRewriter) value(k keyword.Keyword, member jsontree.Node, types keyword.Types, isNullable bool) {
	nullBranch := jsonedit.Object(jsonedit.String("null").Named("type"))
	switch takes := k.Takes(); {
	case k == keyword.Type && types != 0:
		if name := types.Names()[0]; isNullable && types != keyword.Null {
			r.plan.Replace(member, jsonedit.Strings(name, "null"))
		} else {
			r.plan.Replace(member, jsonedit.String(name))
		}
	case k == keyword.Enum:
		for value := range member.Elements() {
			if types&keyword.Numeric != 0 {
				r.unquote(value)
			}
		}
		if isNullable && !member.AnyElement(jsontree.Node.IsNull) {
			r.plan.Append(member.If(jsontree.Array), jsonedit.Raw("null"))
		}
	case k == keyword.Ref:
		target := jsonedit.String(strings.Replace(member.Str(), "#/defs/", "#/$defs/", 1))
		if isNullable && !member.Parent().Has("anyOf") {
			r.plan.InsertAfter(member, jsonedit.Array(jsonedit.Object(target.Named("$ref")), nullBranch).Named("anyOf"))
			r.plan.Remove(member)
		} else {
			r.plan.Replace(member.If(jsontree.String), target)
		}
	case takes == keyword.TakesCount, takes == keyword.TakesNumeral:
		r.unquote(member)
	case takes == keyword.TakesSchema:
		r.schema(member)
	case takes == keyword.TakesSchemaMap, takes == keyword.TakesSchemaList:
		for child := range member.Children() {
			r.schema(child)
		}
		if k == keyword.AnyOf && isNullable {
			r.plan.Append(member.If(jsontree.Array), nullBranch)
		}
	}
}

// unquote undoes protobuf's habit of writing numbers as strings.
func (r *openAPIRewriter) unquote(value jsontree.Node) {
	if inner := jsontree.Parse(value.Str()); len(inner.Errors) == 0 && inner.Root().Is(jsontree.Number) {
		r.plan.Replace(value, jsonedit.Copy(inner.Root()))
	}
}
