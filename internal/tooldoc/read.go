package tooldoc

import (
	"cmp"

	"tooldef/internal/jsontree"
	"tooldef/internal/parallel"
	"tooldef/internal/provider"
	"tooldef/internal/shape"
)

// read completes a list whose entries are located.
func (d *Document) read() {
	d.Model = d.Request.Get("model").Or(d.Request.Get("modelId")).Str()
	d.detect()
	d.Choice = readChoice(d.Request)
	d.Profile = d.profileFor(d.plainSending())
	d.Owner = d.ownerProfile()
	parallel.Each(parallel.Batches(d.Tools), func(tools []Tool) {
		for i := range tools {
			d.readTool(&tools[i])
		}
	})
	d.readResponseFormat()
	d.indexNames()
}

// readTool completes a classified tool, once the file's shape and targets are known.
func (d *Document) readTool(t *Tool) {
	t.adoptFileShape()
	t.Name = t.NameNode.Str()
	if isInList := t.Entry.Parent() == d.List || t.Entry.Parent() == t.Scope; isInList && !t.NameNode.Exists() {
		t.Name = t.Entry.Key()
	}
	if t.Kind != Function {
		t.Profile = d.Profile
		return
	}
	if !t.HasSchemaKey() {
		t.SchemaMember = t.Node.Get(t.Shape.SchemaKey).Or(t.SchemaMember)
	}
	if !t.SchemaMember.Exists() {
		t.SchemaMember = schemaStandIn(t.Node)
	}
	isOpenAPI := t.Shape.Protobuf && !t.Shape.IsJSONSchemaKey(t.SchemaMember.Key())
	t.Profile = d.profileFor(sending{strict: t.AsksForStrict(), openAPI: isOpenAPI})
	t.Strict = t.AsksForStrict() || d.hasStrictTarget
	t.readSchemas()
	if output := t.Extra("outputSchema"); t.Shape == shape.MCP && output.Exists() {
		t.Output = readOutput(*t, output, d.Owner)
	}
	if output := t.Extra(t.Shape.OpenAPIOutputKey); t.Shape.Protobuf && output.Is(jsontree.Object) {
		t.Output = readOutput(*t, output, d.profileFor(sending{openAPI: true}))
	}
}

func (d *Document) readResponseFormat() {
	request := d.Request
	format := request.Get("output_config").Get("format").Or(request.Get("output_format"))
	if schema := format.Get("schema"); schema.Exists() {
		asTool := Tool{Document: d, Shape: shape.Default, Entry: format, Node: format}
		d.ResponseFormat = readOutput(asTool, schema, d.profileFor(sending{strict: true}))
	}
}

func readOutput(output Tool, schema jsontree.Node, profile *provider.Profile) *Tool {
	output.SchemaMember, output.Profile, output.IsOutput = schema, profile, true
	output.Schemas, output.Refs, output.byTarget, output.Uses, output.Output = nil, nil, nil, 0, nil
	output.readSchemas()
	return &output
}

func (d *Document) indexNames() {
	d.byName = make(map[string]*Tool, len(d.Tools))
	type scopedName struct {
		scope jsontree.Node
		name  string
	}
	latest := map[scopedName]*Tool{}
	for i := range d.Tools {
		t := &d.Tools[i]
		d.HasUnknownTools = d.HasUnknownTools || t.NameNode.Is(jsontree.Unknown) || t.Node.IsPartial() || t.Entry.Parent().IsPartial()
		first, taken := d.byName[t.Name]
		if !taken {
			if t.Name != "" {
				d.byName[t.Name] = t
			}
			continue
		}
		key := scopedName{t.Scope, t.Name}
		if previous := latest[key]; previous != nil {
			t.Namesake, t.Repeats = cmp.Or(previous.Namesake, previous), previous.Repeats+1
		} else if first.Scope == t.Scope {
			t.Namesake, t.Repeats = first, 1
		}
		latest[key] = t
	}
}
