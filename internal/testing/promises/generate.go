package promises

import (
	"slices"
	"strconv"
	"strings"

	"tooldef/internal/jsonedit"
	"tooldef/internal/jsontree"
	"tooldef/internal/shape"
)

// Generator makes schemas and tool files out of the constructs that the fixes rewrite.
type Generator struct {
	Chooser
	// Faulty adds values that the meta-schema refuses.
	Faulty bool
	// Uncertain adds keywords on which our validator gives no verdict.
	Uncertain bool
	// Dialects adds $schema.
	Dialects bool

	refs []string
	// described counts the descriptions, so that each can be told from the others.
	described int
}

// object builds a JSON object in which a later key replaces an earlier one.
type object struct{ keys, values []string }

func (o *object) set(key, value string) {
	if at := slices.Index(o.keys, key); at >= 0 {
		o.values[at] = value
	} else {
		o.keys, o.values = append(o.keys, key), append(o.values, value)
	}
}

func (o *object) String() string {
	members := make([]string, len(o.keys))
	for i, key := range o.keys {
		members[i] = jsontree.Quote(key) + ": " + o.values[i]
	}
	return "{" + strings.Join(members, ", ") + "}"
}

func (g *Generator) list(most int, item func() string) string {
	items := make([]string, 1+g.IntN(most))
	for i := range items {
		items[i] = item()
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func (g *Generator) scalar() string { return oneOf(g, scalars...) }

func (g *Generator) description() string {
	g.described++
	number := "(" + strconv.Itoa(g.described) + ")"
	return oneOf(g, `"One `+number+`"`, `"Two \u00e9 `+number+`."`, `"Pass null to clear `+number+`."`, `""`)
}

// Root makes the schema of a tool.
func (g *Generator) Root() string {
	var root, definitions object
	container := oneOf(g, "$defs", "definitions")
	names := []string{"A", "B", "c/é"}[:g.IntN(4)]
	g.refs = nil
	for _, name := range names {
		if oneIn(g, 8) {
			g.refs = append(g.refs, "#/"+container+"/"+name[:1], "#")
		}
		definitions.set(name, g.schema(1))
		g.refs = append(g.refs, "#/"+container+"/"+jsontree.EscapeToken(name))
	}
	if oneIn(g, 6) {
		g.refs = append(g.refs, "#/properties/a", "#/properties/b/anyOf/0", "#/"+container+"/A/properties/a")
	}
	if g.Dialects && oneIn(g, 3) {
		root.set("$schema", oneOf(g, `"http://json-schema.org/draft-07/schema#"`, `"https://json-schema.org/draft/2020-12/schema"`, `"http://json-schema.org/draft-04/schema#"`))
	}
	if len(names) > 0 {
		root.set(container, definitions.String())
	}
	if !oneIn(g, 8) {
		root.set("type", `"object"`)
	}
	if oneIn(g, 8) {
		g.addComposition(&root, 1)
	} else {
		g.addProperties(&root, 0)
	}
	return root.String()
}

func (g *Generator) schema(depth int) string {
	var s object
	switch kind := g.IntN(10); {
	case kind < 3 || depth > 3:
		s.set("type", oneOf(g, `"string"`, `"integer"`, `"number"`, `"boolean"`, `"null"`, `["string"]`, `["string", "null"]`, `["integer", "string"]`))
	case kind == 3:
		s.set("const", g.scalar())
	case kind == 4:
		s.set("type", `"array"`)
		s.set(oneOf(g, "items", "items", "contains"), g.schema(depth+1))
	case kind < 7:
		s.set("type", `"object"`)
		g.addProperties(&s, depth)
	case oneIn(g, 12):
		return oneOf(g, "true", "false", "{}")
	default:
		g.addComposition(&s, depth)
	}
	for oneIn(g, 3) {
		g.addDetail(&s, depth)
	}
	if g.Faulty && oneIn(g, 6) {
		key, value, _ := strings.Cut(oneOf(g, faults...), "=")
		s.set(key, value)
	}
	return s.String()
}

var faults = []string{
	`type="int"`, `type="STRING"`, `type="list"`, `type="dict"`, `type="any"`, `type=["string", "string"]`, `type=[]`, `type=["str", null]`, `type=7`,
	`required=true`, `required=false`, `required=["a", "a"]`, `required="a"`, `required=[1]`, `required=null`,
	`items=[{"type": "string"}, {"type": "integer"}]`, `items=[]`, `items="string"`, `prefixItems={}`,
	`exclusiveMinimum=true`, `exclusiveMaximum=false`, `minimum="1"`, `minLength=-1`, `maxItems=1.5`, `multipleOf=0`,
	`properties=[]`, `properties={"required": ["a"]}`, `properties={"a": "string"}`, `properties=null`, `$defs=[]`,
	`enum="a"`, `anyOf=[]`, `allOf=[1]`, `oneOf={}`, `not=1`, `description=null`, `title=1`, `uniqueItems="true"`, `examples="a"`, `$ref=1`,
	`additionalProperties="false"`, `dependentRequired={"a": "b"}`, `dependentRequired={"a": ["b", "b"]}`, `$anchor="1 a"`, `pattern=1`, `deprecated=0`,
}

func (g *Generator) addProperties(s *object, depth int) {
	var properties object
	var required []string
	for range g.IntN(4) {
		name := oneOf(g, "a", "b", "type", "default", "pattern", "required", "né")
		properties.set(name, g.schema(depth+1))
		if quoted := jsontree.Quote(name); oneIn(g, 2) && !slices.Contains(required, quoted) {
			required = append(required, quoted)
		}
	}
	s.set("properties", properties.String())
	if required != nil {
		s.set("required", "["+strings.Join(required, ", ")+"]")
	}
	if oneIn(g, 3) {
		s.set("additionalProperties", oneOf(g, "false", "false", "true", "{}", g.schema(depth+2)))
	}
}

func (g *Generator) addComposition(s *object, depth int) {
	k := oneOf(g, "anyOf", "oneOf", "allOf", "$ref", "$ref")
	switch {
	case k == "$ref" && g.refs != nil:
		s.set(k, jsontree.Quote(oneOf(g, g.refs...)))
	case k == "$ref":
		s.set("anyOf", "["+g.schema(depth+1)+`, {"type": "null"}]`)
		s.set("default", "null")
	case oneIn(g, 3):
		s.set(k, g.list(3, func() string { return g.taggedObject(depth) }))
	case oneIn(g, 3):
		s.set(k, g.list(3, func() string {
			return oneOf(g, `{"const": `+g.scalar()+`}`, `{"const": `+g.scalar()+`, "description": `+g.description()+`}`,
				`{"type": "string", "enum": ["a", `+g.scalar()+`]}`)
		}))
	default:
		s.set(k, g.list(3, func() string { return g.schema(depth + 1) }))
	}
}

// taggedObject makes one branch of a discriminated union.
func (g *Generator) taggedObject(depth int) string {
	var s, properties object
	properties.set("kind", `{"const": `+g.scalar()+`, "description": `+g.description()+`}`)
	properties.set(oneOf(g, "a", "b"), g.schema(depth+2))
	s.set("type", `"object"`)
	s.set("description", g.description())
	s.set("properties", properties.String())
	s.set("required", oneOf(g, `["kind"]`, `["kind"]`, `[]`))
	if oneIn(g, 2) {
		s.set("additionalProperties", "false")
	}
	return s.String()
}

func (g *Generator) addDetail(s *object, depth int) {
	count := strconv.Itoa(g.IntN(3))
	switch g.IntN(12) {
	case 0, 1:
		s.set(oneOf(g, "description", "description", "title"), g.description())
	case 2:
		s.set("default", g.scalar())
	case 3:
		s.set("enum", g.list(4, g.scalar))
	case 4:
		s.set(oneOf(g, "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"), count)
	case 5:
		s.set(oneOf(g, "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties", "minContains", "maxContains"), count)
	case 6:
		s.set("pattern", oneOf(g, `"^a"`, `"\\d$"`, `"^(?!b)"`))
	case 7:
		s.set(oneOf(g, "not", "if", "then", "else", "propertyNames"), g.schema(depth+2))
	case 8:
		key, value, _ := strings.Cut(oneOf(g, `uniqueItems=true`, `multipleOf=2`, `multipleOf=0.5`, `format="email"`, `x-note=1`, `dependentRequired={"a": ["b"]}`), "=")
		s.set(key, value)
	case 9:
		s.set(oneOf(g, "patternProperties", "dependentSchemas"), `{"a": `+g.schema(depth+2)+`}`)
	case 10:
		s.set("prefixItems", g.list(2, func() string { return g.schema(depth + 2) }))
	default:
		if g.Uncertain {
			s.set(oneOf(g, "nullable", "nullable", "unevaluatedProperties", "unevaluatedItems"), oneOf(g, "true", "false"))
		}
	}
}

// File makes a file of one to three tools in a shape.
func (g *Generator) File(written *shape.Shape) string {
	entries := make([]jsonedit.Value, 1+g.IntN(3))
	for i := range entries {
		members := []jsonedit.Value{
			jsonedit.String(oneOf(g, "get_data", "fetch_data", "put_item", "a.b", "a/b", "listAll")).Named("name"),
			jsonedit.String(oneOf(g, "Looks up one record 😀 by its key.", "")).Named("description"),
		}
		if written.HasStrict && oneIn(g, 3) {
			members = append(members, jsonedit.Raw("true").Named("strict"))
		}
		entries[i] = written.Entry(append(members, written.SchemaMember(jsonedit.Raw(g.Root())))...)
	}
	if written.Group != "" {
		entries = []jsonedit.Value{written.Grouped(entries...)}
	}
	tools := jsonedit.Format(jsonedit.Array(entries...), jsonedit.OneLine)
	return oneOf(g, tools, `{"tools": `+tools+`}`)
}
