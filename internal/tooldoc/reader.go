package tooldoc

import (
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/shape"
)

// reader completes each classified tool, once the file's shape and targets are known.
type reader struct {
	doc      *Document
	profiles profiles
}

func (r *reader) readTool(t *Tool) {
	t.adoptFileShape()
	t.Name = t.NameNode.Str()
	if isInList := t.Entry.Parent() == r.doc.List || t.Entry.Parent() == t.Scope; isInList && !t.NameNode.Exists() {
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
	t.readSchemas()
	if output := t.Extra("outputSchema"); t.Shape == shape.MCP && output.Exists() {
		t.Output = readOutput(*t, output, r.doc.Owner)
	}
	if output := t.Extra(t.Shape.OpenAPIOutputKey); t.Shape.Protobuf && output.Is(jsontree.Object) {
		t.Output = readOutput(*t, output, r.profiles[sending{openAPI: true}]())
	}
}

func (r *reader) readResponseFormat() {
	request := r.doc.Request
	format := request.Get("output_config").Get("format").Or(request.Get("output_format"))
	if schema := format.Get("schema"); schema.Exists() {
		asTool := Tool{Document: r.doc, Shape: shape.Default, Entry: format, Node: format}
		r.doc.ResponseFormat = readOutput(asTool, schema, r.profiles[sending{strict: true}]())
	}
}

func readOutput(output Tool, schema jsontree.Node, profile *provider.Profile) *Tool {
	output.SchemaMember, output.Profile, output.IsOutput = schema, profile, true
	output.Schemas, output.Refs, output.byTarget, output.Uses, output.Output = nil, nil, nil, 0, nil
	output.readSchemas()
	return &output
}
