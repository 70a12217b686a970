package assist

import (
	"slices"

	"tooldef/internal/jsonedit"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/rewrite"
	"tooldef/internal/shape"
	"tooldef/internal/tooldoc"
)

// parameter is a schema with a type and a description to fill in.
func parameter(kind jsonedit.Value, constraints ...jsonedit.Value) jsonedit.Value {
	return jsonedit.Object(kind.Named("type"), stringPlaceholder("").Named("description")).With(constraints...)
}

func typePlaceholder(tool *tooldoc.Tool) jsonedit.Value {
	return stringPlaceholder(rewrite.TypeSpelling(tool, "string"))
}

// suggestSchemas offers a schema of each kind: under the key if there is one, and else as a value.
func (c *completer) suggestSchemas(tool *tooldoc.Tool, key string) {
	add := func(label, kind string, constraints ...jsonedit.Value) {
		value := parameter(rewrite.TypeName(tool, kind), constraints...)
		if key != "" {
			value, label = value.Named(key), label+" parameter"
		} else if c.container.Key() != "properties" {
			value = jsonedit.Object(rewrite.TypeName(tool, kind).Named("type")).With(constraints...)
		}
		c.add(suggestion{label: label, kind: TemplateItem, value: value})
	}
	for _, kind := range []string{"string", "integer", "number", "boolean"} {
		add(kind, kind)
	}
	add("enum", "string", jsonedit.Strings(placeholder("first"), placeholder("second")).Named("enum"))
	add("array", "array", jsonedit.Object(typePlaceholder(tool).Named("type")).Named("items"))
	object := []jsonedit.Value{openObject().Named("properties"), jsonedit.Array().Named("required")}
	if tool.Profile.Knows(provider.OpenObject) {
		object = append(object, jsonedit.Raw("false").Named("additionalProperties"))
	}
	add("object", "object", object...)
}

// rootSchema is the schema of a new tool, with one required parameter.
func rootSchema(isStrict bool) jsonedit.Value {
	name := placeholder("parameter")
	schema := jsonedit.Object(
		jsonedit.String("object").Named("type"),
		jsonedit.Object(parameter(stringPlaceholder("string")).Named(name)).Named("properties"),
		jsonedit.Strings(name).Named("required"),
	)
	if isStrict {
		return schema.With(jsonedit.Raw("false").Named("additionalProperties"))
	}
	return schema
}

func toolMembers(s *shape.Shape, isStrict bool) []jsonedit.Value {
	members := []jsonedit.Value{stringPlaceholder("tool_name").Named("name"), stringPlaceholder("").Named("description"),
		s.SchemaMember(rootSchema(isStrict))}
	if isStrict {
		return append(members, jsonedit.Raw("true").Named("strict"))
	}
	return members
}

// suggestTools offers whole tools for a list. Without one, the file is empty and gets its list too.
func (c *completer) suggestTools(list jsontree.Node) {
	s := shapeOfList(c.doc, list)
	add := func(label string, s *shape.Shape, isStrict bool) {
		members := toolMembers(s, isStrict)
		entry := s.Entry(members...)
		switch isWrapped := wrapsTools(c.doc, s, list); {
		case isWrapped && s.Group != "":
			entry = s.Grouped(entry)
		case !isWrapped && s.LegacyList != "":
			entry = jsonedit.Object(members...)
		}
		if !list.Exists() {
			entry = jsonedit.Array(entry)
		}
		c.add(suggestion{label: label, kind: TemplateItem, detail: s.Title, value: entry})
	}
	add("tool", s, false)
	if s.HasStrict && !slices.Contains(c.doc.Targets, provider.GeminiOpenAPI) {
		add("strict tool", s, true)
	}
	if len(c.doc.Tools) == 0 && !tooldoc.IsDeclarationList(list) && c.mayBeAnyShape() {
		for _, other := range shape.All {
			if other != shape.Default {
				add("tool for "+other.Title, other, false)
			}
		}
	}
	if list.Exists() && !tooldoc.IsDeclarationList(list) && list.Key() != "functions" {
		c.suggestBuiltins(s)
	}
}

// mayBeAnyShape reports whether the file's shape is only the default, since nothing says otherwise yet.
func (c *completer) mayBeAnyShape() bool {
	doc := c.doc
	isConfigured := doc.Options.Shape != nil || len(doc.Options.Targets) > 0
	showsShape := func(t tooldoc.Tool) bool { return t.SchemaMember.Exists() || t.Kind == tooldoc.Builtin }
	return doc.Shape == shape.Default && !isConfigured && !doc.IsRequest() && !slices.ContainsFunc(doc.Tools, showsShape)
}

// builtinTypes calls add for each of the provider's own tools that the file's model takes.
func (c *completer) builtinTypes(s *shape.Shape, add func(kind string, fact *provider.Fact)) {
	if !slices.Contains(c.doc.Targets, s.Owner) {
		return
	}
	for _, fact := range s.Facts(provider.BuiltinTool) {
		for _, kind := range slices.Backward(fact.Values) { // the newest first
			if !c.doc.Owner.Listing(provider.BuiltinModel, kind).Exists() {
				add(kind, fact)
			}
		}
	}
}

func (c *completer) suggestBuiltins(s *shape.Shape) {
	c.builtinTypes(s, func(kind string, fact *provider.Fact) {
		entry := jsonedit.Object(jsonedit.String(kind).Named("type"))
		switch {
		case s.KeyedBuiltins:
			entry = jsonedit.Object(sampleOfField(s.Owner.Field(kind), openObject()).Named(kind))
		case fact.Name != "":
			entry = entry.With(jsonedit.String(fact.Name).Named("name"))
		}
		for _, key := range neededKeys(s, kind, fact) {
			entry = entry.With(sampleOfField(s.FieldOf(kind, key), stringPlaceholder("")).Named(key))
		}
		c.add(suggestion{label: kind, kind: TemplateItem, detail: builtinDetail(s), value: entry})
	})
}

// neededKeys returns the keys that a built-in tool requires and, where it needs one of several, the first.
func neededKeys(s *shape.Shape, kind string, builtin *provider.Fact) []string {
	keys := slices.Clone(builtin.Required)
	for _, fact := range s.Facts(provider.AlternativeKeys) {
		if fact.Lists(kind) {
			keys = append(keys, fact.Keys[0])
		}
	}
	return keys
}

func builtinDetail(s *shape.Shape) string { return "built into " + s.Owner.Title() }
