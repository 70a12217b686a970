package assist

import (
	"cmp"
	"slices"
	"strings"

	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsonschema/validate"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/rewrite"
	"tooldef/internal/shape"
)

// Completion outside the schemas: the keys of tools and of the request, and their values.

func (c *completer) suggestKeys() {
	partial, isTool := partialToolAt(c.doc, c.container)
	switch {
	case isTool && partial.builtin != nil:
		c.suggestBuiltinKeys(partial)
	case isTool && partial.isWrapper:
		c.suggestWrapperKeys(partial)
	case isTool:
		c.suggestToolKeys(partial)
	case c.container == c.doc.Request, c.container.Key() == "toolConfig":
		c.suggestChoiceKey()
	default:
		c.suggestKeysOf(resolved(c.doc.ToolAt(c.container), fieldOf(c.doc, c.container)))
	}
	if isTool && c.isAloneInFile() {
		c.addKey("tools", openArray(), "The list of tools.")
	}
}

func (c *completer) addField(partial partialTool, key string, value jsonedit.Value) {
	hasInSnakeCase := partial.shape.Protobuf && c.has(rewrite.SnakeCase(key))
	if !c.has(key) && !hasInSnakeCase {
		c.addKey(key, value, partial.shape.FieldOf(partial.builtinType, key).Get("description").Str())
	}
}

func (c *completer) suggestToolKeys(partial partialTool) {
	hasSchema := c.has(partial.shape.SchemaKey) || c.has(shape.Gemini.JSONSchemaKey) || c.has(rewrite.SnakeCase(shape.Gemini.JSONSchemaKey))
	for _, key := range partial.shape.ToolKeys() {
		switch {
		case !partial.shape.IsSchemaKey(key):
			c.addField(partial, key, sampleOfField(partial.shape.Field(key), openObject()))
		case !hasSchema:
			c.addField(partial, key, partial.shape.SchemaMember(rootSchema(c.container.Get("strict").IsTrue())))
		}
	}
	if mcp := shape.MCP; partial.shape == c.doc.Shape && c.mayBeAnyShape() {
		c.add(suggestion{label: mcp.SchemaKey, kind: KeyItem, detail: "makes it an MCP tool", value: mcp.SchemaMember(rootSchema(false))})
	}
}

func (c *completer) suggestBuiltinKeys(partial partialTool) {
	if partial.builtin.Name != "" {
		c.addField(partial, "name", jsonedit.String(partial.builtin.Name))
	}
	optional := slices.DeleteFunc(slices.Clone(partial.builtin.Keys), func(key string) bool { return slices.Contains(partial.builtin.Required, key) })
	for _, key := range slices.Concat(partial.builtin.Required, optional) {
		c.addField(partial, key, sampleOfField(partial.shape.FieldOf(partial.builtinType, key), stringPlaceholder("")))
	}
}

func (c *completer) suggestWrapperKeys(partial partialTool) {
	body := jsonedit.Object(toolMembers(partial.shape, false)...)
	if partial.shape.Type != "" {
		c.addField(partial, "type", jsonedit.String(partial.shape.Type))
	}
	if partial.shape.Group != "" {
		c.addField(partial, partial.shape.Group, jsonedit.Array(body))
	} else {
		c.addField(partial, partial.shape.Wrapper, body)
	}
	if partial.shape.KeyedBuiltins && !c.has(shape.Bedrock.Wrapper) {
		c.builtinTypes(partial.shape, func(kind string, _ *provider.Fact) {
			c.addField(partial, kind, sampleOfField(partial.shape.Field(kind), openObject()))
		})
	}
}

func (c *completer) suggestChoiceKey() {
	s, old := c.doc.Shape, c.doc.Choice.Node
	choice, ok := s.SpellChoice(shape.ChoiceAuto, "")
	isTyped := old.Exists() && old != c.node
	if !ok || isTyped {
		return
	}
	member, place := s.ChoiceMember(choice), c.doc.Request
	if s.ListHolder != "" {
		place = c.doc.List.Parent()
	}
	if s.Choice.Holder != "" && c.container != place {
		member, place = choice.Named(s.Choice.Key), c.container
	}
	if c.container == place && !c.has(member.Key()) {
		c.addKey(member.Key(), member, s.ChoiceField().Get("description").Str())
	}
}

// suggestKeysOf offers the members that a field's schema declares.
func (c *completer) suggestKeysOf(field jsontree.Node) {
	others := c.container.Len()
	if c.node.Exists() {
		others--
	}
	if most := field.Get("maxProperties"); most.Exists() && float64(others) >= most.Float() {
		return
	}
	var forbidden []string
	for condition := range field.Get("allOf").Elements() {
		if test := condition.Get("if"); test.Exists() && len((&validate.Validator{}).Check(test, test, c.container)) == 0 {
			forbidden = slices.AppendSeq(forbidden, condition.Get("then").Get("properties").Keys())
		}
	}
	for property := range field.Get("properties").Members() {
		if !c.isTaken(property.Key()) && !slices.Contains(forbidden, property.Key()) {
			c.addKey(property.Key(), sampleOfField(property, stringPlaceholder("")), property.Get("description").Str())
		}
	}
}

// sampleOfField returns a value to start from for a field's schema, with the members that it requires.
func sampleOfField(field jsontree.Node, untyped jsonedit.Value) jsonedit.Value {
	types := firstType(field)
	switch first := field.Get("enum").Or(field.Get("examples")).First(); {
	case first.Is(jsontree.String) && first.Next().Is(jsontree.String):
		return stringPlaceholder(first.Str())
	case first.Exists() && !first.HasSyntaxError():
		return jsonedit.Copy(first)
	case types == 0:
		return untyped
	case types&keyword.Numeric != 0 && field.Get("minimum").Is(jsontree.Number):
		return rawPlaceholder(field.Get("minimum").Raw())
	}
	var members []jsonedit.Value
	required := field.Get("required")
	for property := range field.Get("properties").Members() {
		if required.Lists(property.Key()) {
			members = append(members, sampleOfField(property, stringPlaceholder("")).Named(property.Key()))
		}
	}
	if members != nil {
		return jsonedit.Object(members...)
	}
	return sampleOfType(types)
}

func firstType(field jsontree.Node) keyword.Types {
	declared := field.Get("type")
	return keyword.TypeMeant(declared.First().Or(declared).Str())
}

func (c *completer) suggestValues() {
	doc, key := c.doc, c.node.Key()
	partial, isTool := partialToolAt(doc, c.container)
	isInChoice := doc.Choice.Node.Exists() && doc.Choice.Node.Contains(c.container)
	takesToolName := key == "name" || shape.CamelCase(c.container.Key()) == "allowedFunctionNames"
	switch {
	case !c.container.Exists(), isList(doc, c.container):
		c.suggestTools(c.container)
	case c.node.Exists() && c.node == doc.Choice.Node:
		c.suggestChoices()
	case isInChoice && takesToolName:
		c.suggestToolNames()
	case isTool && key == "name" && partial.builtin != nil && partial.builtin.Name != "":
		c.addString(ValueItem, partial.builtin.Name, "the fixed name")
	case isTool && key == "type":
		c.suggestToolTypes(partial)
	case isTool && key == partial.shape.SchemaKey:
		schema := rootSchema(c.container.Get("strict").IsTrue())
		c.add(suggestion{label: "object", kind: TemplateItem, detail: "with one parameter", value: partial.shape.SchemaMember(schema)})
		c.add(suggestion{label: "object, empty", kind: TemplateItem, detail: "no parameters", value: partial.shape.SchemaMember(rewrite.EmptySchema())})
	default:
		c.suggestValuesOf(resolved(doc.ToolAt(c.container), fieldIn(doc, c.container, key)))
	}
}

func (c *completer) suggestToolTypes(partial partialTool) {
	c.suggestValuesOf(partial.shape.Field("type"))
	tool := c.doc.ToolAt(c.container)
	hasSchema := tool != nil && tool.SchemaMember.Exists()
	if !partial.shape.KeyedBuiltins && !hasSchema {
		c.builtinTypes(partial.shape, func(kind string, _ *provider.Fact) { c.addString(ValueItem, kind, builtinDetail(partial.shape)) })
	}
}

// suggestValuesOf offers the values that a field's schema lists, or a start for an object.
func (c *completer) suggestValuesOf(field jsontree.Node) {
	seen := map[string]bool{}
	for element := range c.container.Elements() {
		seen[element.Raw()] = element != c.node
	}
	for value := range field.Get("enum").Or(field.Get("examples")).Elements() {
		label, folded := value.Raw(), value.Raw()
		if value.Is(jsontree.String) {
			label = value.Str()
		}
		if field.Tree() != c.doc.Tree {
			folded = strings.ToLower(folded) // Gemini takes its modes in either case
		}
		if !seen[folded] && !value.IsNull() && !value.HasSyntaxError() {
			seen[folded] = true
			c.add(suggestion{label: label, kind: ValueItem, value: jsonedit.Copy(value)})
		}
	}
	switch firstType(field) {
	case keyword.Boolean:
		c.addLiterals("true", "false")
	case keyword.Object:
		c.add(suggestion{label: "object", kind: TemplateItem, value: sampleOfField(field, openObject())})
	}
}

func (c *completer) addLiterals(literals ...string) {
	for _, literal := range literals {
		c.add(suggestion{label: literal, kind: ValueItem, value: jsonedit.Raw(literal)})
	}
}

func (c *completer) suggestChoices() {
	add := func(kind ItemKind, label, detail string, mode shape.ChoiceMode) {
		if choice, ok := c.doc.Shape.SpellChoice(mode, label); ok {
			c.add(suggestion{label: label, kind: kind, detail: detail, value: choice})
		}
	}
	add(ValueItem, "auto", "the model decides", shape.ChoiceAuto)
	add(ValueItem, "none", "the model calls no tool", shape.ChoiceNone)
	if c.doc.Owner.On(provider.ChoiceModel).Exists() {
		return
	}
	forcing := cmp.Or(jsontree.Parse(c.doc.Shape.Choice.Any).Root().Str(), "any") // the shape's own word, if it has one
	add(ValueItem, forcing, "the model must call a tool", shape.ChoiceAny)
	for name := range c.doc.Names() {
		add(NameItem, name, "the model must call this tool", shape.ChoiceNamed)
	}
}

func (c *completer) suggestToolNames() {
	for tool := range c.doc.Sent() {
		if tool.Name != "" && tool.Namesake == nil && !c.isListed(tool.Name) {
			c.addString(NameItem, tool.Name, "")
		}
	}
}
