package convert

import (
	"slices"

	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/rewrite"
	"tooldef/internal/shape"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

// tool returns the entries that stand for one.
func (c *converter) tool(t *tooldoc.Tool) []jsonedit.Value {
	if t.Kind == tooldoc.Function {
		c.functions = append(c.functions, t)
	}
	switch {
	case t.Kind == tooldoc.Malformed:
		return nil
	case c.isNative(t):
		c.markHandled(t.Entry)
		return []jsonedit.Value{jsonedit.Copy(t.Entry)}
	case t.Kind == tooldoc.Builtin:
		return c.builtin(t)
	}
	entry := c.to.Entry(c.members(t)...)
	cacheMember, cacheEntry := cacheMarkersOf(t)
	switch marker := c.to.Cache; {
	case marker.Key == "":
	case marker.IsEntry && cacheMember.Exists():
		return []jsonedit.Value{entry, jsonedit.Object(c.cacheMarker(cacheMember))}
	case !marker.IsEntry && c.isWholeList && cacheEntry.Exists() && !cacheMember.Exists():
		entry = entry.With(c.cacheMarker(cacheEntry))
	}
	return []jsonedit.Value{entry}
}

// cacheMarkersOf returns the cache marker on a tool and the one that follows it in the list, as any shape writes them.
func cacheMarkersOf(t *tooldoc.Tool) (member, entry jsontree.Node) {
	for _, s := range shape.All {
		if s.Cache.IsEntry {
			entry = entry.Or(t.Entry.Next().Get(s.Cache.Key))
		} else if s.Cache.Key != "" {
			member = member.Or(t.Extra(s.Cache.Key).If(jsontree.Object))
		}
	}
	return member, entry
}

// cacheMarker returns the new shape's member for an old marker.
func (c *converter) cacheMarker(old jsontree.Node) jsonedit.Value {
	c.markPartlyHandled(old)
	c.markHandled(old.Get("type"), old.Get("ttl"))
	marker := jsonedit.Object(jsonedit.String(c.to.Cache.Type).Named("type"))
	if ttl := old.Get("ttl"); ttl.Exists() {
		marker = marker.With(jsonedit.Copy(ttl))
	}
	return marker.Named(c.to.Cache.Key)
}

// members returns what a function tool holds in the new shape, in the old order.
func (c *converter) members(t *tooldoc.Tool) (members []jsonedit.Value) {
	c.markPartlyHandled(t.Node)
	if kind := t.Type.Str(); kind == "function" || kind == "custom" {
		c.markHandled(t.Type)
	}
	if !t.NameNode.Exists() && t.Name != "" {
		members = append(members, jsonedit.String(t.Name).Named("name"))
	}
	output := c.outputOf(t)
	for member := range t.Node.Members() {
		switch {
		case member.IsNull(), member.Key() == "strict" && member.IsFalse():
			c.markHandled(member) // the same as leaving it out
		case member == t.SchemaMember:
			members = append(members, c.schema(t))
		case member == output:
			members = append(members, c.jsonSchema(output, output.Key() == t.Shape.OpenAPIOutputKey).Named(c.to.OutputKey))
		case member != t.Node.Get(member.Key()):
			c.markHandled(member)
			c.addLoss(member, Dropped, wording.Quote(member.Key())+" is overridden by a later member with the same key")
		case member.Key() == "defer_loading" && c.wouldNeverLoad(t):
			c.markHandled(member)
			c.addLoss(member, Dropped, "defer_loading is dropped, since the list has no tool search that would find the tool")
		case c.keeps(t, member):
			c.markHandled(member)
			members = append(members, jsonedit.Copy(member))
		}
	}
	needsSchema := c.to.NeedsSchemaKey || len(c.to.Facts(provider.MissingSchema)) > 0
	if needsSchema && !t.SchemaMember.IsSet() {
		c.addLoss(t.Entry, Changed, "it gets an empty "+c.to.SchemaKey+", which the "+c.to.Title+" shape demands")
		empty := rewrite.EmptySchema()
		if t.AsksForStrict() {
			empty = empty.With(jsonedit.Raw("false").Named("additionalProperties"))
		}
		members = append(members, c.to.SchemaMember(empty))
	}
	if c.to.StrictByDefault && !t.Extra("strict").IsTrue() {
		members = append(members, jsonedit.Raw("false").Named("strict")) // left out, it would mean "strict if possible"
	}
	return members
}

// wouldNeverLoad reports whether a tool would stay deferred in a list without a tool search.
func (c *converter) wouldNeverLoad(t *tooldoc.Tool) bool {
	return t.IsDeferred() && c.to.HasKey("defer_loading") && c.isWholeList && !c.hasToolSearch
}

// outputOf returns the schema of the tool's result, if the new shape has a place for it.
func (c *converter) outputOf(t *tooldoc.Tool) jsontree.Node {
	switch {
	case c.to.OutputKey == "" || t.Shape.OutputKey == "":
		return jsontree.Node{}
	case t.Shape.Protobuf:
		return tooldoc.Field(t.Node, t.Shape.OutputKey).If(jsontree.Object).Or(t.Node.Get(t.Shape.OpenAPIOutputKey))
	}
	return t.Node.Get(t.Shape.OutputKey)
}

// keeps reports whether a member means the same under the same key in the new shape.
func (c *converter) keeps(t *tooldoc.Tool, member jsontree.Node) bool {
	switch key := member.Key(); key {
	case "name", "description":
		return true
	case "strict", "defer_loading":
		return member.Is(jsontree.Bool) && c.to.HasKey(key)
	case "type", c.to.SchemaKey, c.to.OutputKey:
		return false
	default:
		takesAnyKey := c.to.Facts(provider.ToolKeys)[0].Verdict == provider.Accepted
		hasPlace := takesAnyKey || c.to.HasKey(key)
		return hasPlace && !t.Shape.HasKey(key)
	}
}

func (c *converter) schema(t *tooldoc.Tool) jsonedit.Value {
	isDeclaredParameters := tooldoc.IsDeclarationList(t.Entry.Parent()) && t.SchemaMember.Key() == shape.BareSchemaKey
	schema := c.jsonSchema(t.SchemaNode(), t.IsProtobuf() || isDeclaredParameters)
	if c.to.JSONSchemaKey != "" && needsJSONSchema(t) {
		return schema.Named(c.to.JSONSchemaKey)
	}
	return c.to.SchemaMember(schema)
}

// needsJSONSchema reports whether a schema has parts that Gemini's parameters field would read in another way,
// or on which reports differ. What the field is known to refuse, the rules find.
func needsJSONSchema(t *tooldoc.Tool) bool {
	if t.Uses&keyword.SetOf(keyword.OneOf, keyword.AllOf, keyword.Nullable, keyword.Unknown) != 0 {
		return true
	}
	return slices.ContainsFunc(t.Schemas, func(s tooldoc.Schema) bool {
		isEmptyObject := s.IsObject() && !s.Get(keyword.Properties).HasChildren()
		return isEmptyObject || s.Get(keyword.Default).IsNull()
	})
}
