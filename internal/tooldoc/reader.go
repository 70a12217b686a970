package tooldoc

import (
	"slices"

	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/shape"
)

// reader completes each classified tool, once the file's shape and targets are known.
type reader struct {
	doc      *Document
	profiles profiles
	schemas  []Schema // a slab that tools share
	first    int      // where the current tool starts in schemas
}

const slabSize = 80

func (r *reader) readTool(t *Tool) {
	t.adoptFileShape()
	t.Name = t.NameNode.Str()
	if !t.NameNode.Exists() && (t.Entry.Parent() == r.doc.List || t.Entry.Parent() == t.Scope) {
		t.Name = t.Entry.Key()
	}
	if t.Kind != Function {
		t.Profile = r.doc.Profile
		return
	}
	if !t.HasSchemaKey() {
		t.SchemaMember = t.Node.Get(t.Shape.SchemaKey).Or(t.SchemaMember)
	}
	if !t.SchemaMember.Exists() {
		t.SchemaMember = schemaStandIn(t.Node)
	}
	isOpenAPI := t.Shape.Protobuf && !t.Shape.IsJSONSchemaKey(t.SchemaMember.Key())
	t.Profile = r.profiles[sending{strict: t.AsksForStrict(), openAPI: isOpenAPI}]()
	t.Strict = t.AsksForStrict() || r.doc.hasStrictTarget
	r.readSchemas(t)
	if output := t.Extra("outputSchema"); t.Shape == shape.MCP && output.Exists() {
		t.Output = r.readOutput(*t, output, r.doc.Owner)
	}
}

func (r *reader) readResponseFormat() {
	request := r.doc.Request
	format := request.Get("output_config").Get("format").Or(request.Get("output_format"))
	if schema := format.Get("schema"); schema.Exists() {
		r.doc.ResponseFormat = r.readOutput(Tool{Document: r.doc, Shape: shape.Default, Entry: format, Node: format}, schema, r.profiles[sending{strict: true}]())
	}
}

func (r *reader) readOutput(output Tool, schema jsontree.Node, profile *provider.Profile) *Tool {
	output.SchemaMember, output.Profile, output.IsOutput = schema, profile, true
	output.Schemas, output.Refs, output.byTarget, output.Uses, output.Output = nil, nil, nil, 0, nil
	r.readSchemas(&output)
	return &output
}

func (r *reader) readSchemas(t *Tool) {
	root := t.SchemaNode()
	if !root.Is(jsontree.Object) {
		return
	}
	r.first = len(r.schemas)
	t.BareMap = isBareMap(root)
	if t.BareMap {
		r.schemas = append(r.schemas, Schema{Node: root, Tool: t, parent: -1, after: 1})
	} else {
		r.walk(t, root, -1, keyword.Unknown)
	}
	t.Schemas = slices.Clip(r.schemas[r.first:])
	for i := range t.Schemas {
		if s := &t.Schemas[i]; s.Has(keyword.Required) {
			s.linkRequired()
		}
	}
	if t.Uses.Has(keyword.Ref) {
		t.resolveRefs()
	}
}

func (r *reader) walk(t *Tool, node jsontree.Node, parent int32, via keyword.Keyword) {
	if !node.Is(jsontree.Object) && !node.Is(jsontree.Bool) {
		return
	}
	at := len(r.schemas)
	if at == cap(r.schemas) {
		// Earlier tools keep the full slab, so only this tool's schemas move.
		r.schemas = append(make([]Schema, 0, 2*(at-r.first)+slabSize), r.schemas[r.first:]...)
		at, r.first = at-r.first, 0
	}
	self := int32(at - r.first)
	r.schemas = append(r.schemas, Schema{})
	s := Schema{Node: node, Tool: t, Via: via, self: self, parent: parent}
	isProtobuf := t.IsProtobuf()
	for member := range node.Members() {
		k := keyword.Lookup(member.Key())
		if isProtobuf {
			k = keyword.Lookup(shape.CamelCase(member.Key()))
			if member.Is(jsontree.Null) && k != keyword.Default && k != keyword.Const && !t.Profile.Contested.Has(k) && k != keyword.Unknown {
				r.doc.keywords[member.ID()] = k
				continue
			}
		}
		r.doc.keywords[member.ID()] = k
		s.Keywords |= 1 << k
		switch takes := k.Takes(); {
		case k == keyword.Type:
			s.Types = keyword.TypeNamed(member.Str())
			s.HasPlainType = s.Types != 0
			if !s.HasPlainType {
				s.Types = typesOf(member)
			}
		case takes == keyword.TakesSchemaMap || takes == keyword.TakesDependencyMap:
			for child := range member.Members() {
				r.walk(t, child, self, k)
			}
		case takes == keyword.TakesSchemaList || k == keyword.Items && member.Is(jsontree.Array):
			for child := range member.Elements() {
				r.walk(t, child, self, k)
			}
		case takes == keyword.TakesSchema && member.Is(jsontree.Object), k == keyword.Items:
			r.walk(t, member, self, k)
		}
	}
	s.after = int32(len(r.schemas) - r.first)
	r.schemas[r.first+int(self)] = s
	t.Uses |= s.Keywords
	t.HasHiddenRef = t.HasHiddenRef || s.HasAny(keyword.SetOf(keyword.ID, keyword.Unknown, keyword.AdditionalItems)) && s.hidesRef()
}

// IsProtobuf reports whether the schema is Gemini's own message, in which type names may be upper case,
// keys snake_case, counts quoted, and null means absent.
func (t *Tool) IsProtobuf() bool { return t.Profile.Mode.OpenAPI && t.Shape.Protobuf }

func typesOf(declared jsontree.Node) keyword.Types {
	types := keyword.TypeMeant(declared.Str())
	for name := range declared.Elements() {
		types |= keyword.TypeMeant(name.Str())
		if name.Is(jsontree.Null) {
			types |= keyword.Null
		}
	}
	return types
}
