package promises

import (
	"slices"
	"strings"
	"unicode"

	"tooldef/internal/jsonschema/reference"
	"tooldef/internal/jsontree"
)

// contents is what a schema tells a model. It is read here from the bare JSON, apart from the code under test.
type contents struct {
	// parameters holds paths such as .filter.tags.
	parameters   map[string]bool
	descriptions []string
	// mayDropNull holds the names of the optional parameters whose descriptions do not mention null.
	mayDropNull map[string]bool

	resolver reference.Resolver
	// open holds the schemas on the way from the root, to stop at a cycle.
	open []jsontree.Node
}

func contentsOf(root jsontree.Node) *contents {
	c := &contents{parameters: map[string]bool{}, mayDropNull: map[string]bool{}, resolver: reference.Resolver{Root: root}}
	c.read(root, "", false)
	return c
}

// read takes in a schema. inBranch says that it is one of several alternatives, which need not be the one that applies.
func (c *contents) read(schema jsontree.Node, path string, inBranch bool) {
	if !schema.Is(jsontree.Object) || slices.Contains(c.open, schema) {
		return
	}
	c.open = append(c.open, schema)
	defer func() { c.open = c.open[:len(c.open)-1] }()
	for member := range schema.Members() {
		switch key := member.Key(); key {
		case "description":
			c.descriptions = append(c.descriptions, member.Str())
		case "$ref":
			target, _ := c.resolver.Resolve(member.Str())
			c.read(target.If(jsontree.Object), path, inBranch)
		case "properties":
			c.readProperties(schema, path, inBranch)
		case "anyOf", "oneOf", "allOf", "prefixItems", "patternProperties", "dependentSchemas":
			for child := range member.Children() {
				c.read(child, path, inBranch || key == "anyOf" || key == "oneOf")
			}
		case "items", "additionalProperties", "contains", "propertyNames", "not", "if", "then", "else":
			c.read(member, path, false)
			for child := range member.Elements() {
				c.read(child, path, false)
			}
		}
	}
}

func (c *contents) readProperties(object jsontree.Node, path string, inBranch bool) {
	required := object.Get("required")
	for property := range object.Get("properties").Members() {
		if !property.Is(jsontree.Object) {
			continue
		}
		name := property.Key()
		inner := path + "." + lettersOf(name)
		c.parameters[inner] = true
		if mayBeLeftOut := inBranch || !required.Lists(name); mayBeLeftOut && !strings.Contains(property.Get("description").Str(), "null") {
			c.mayDropNull[name] = true
		}
		c.read(property, inner, false)
	}
}

// lettersOf keeps what a name still has after a fix has made it valid.
func lettersOf(name string) string {
	const kept = 30
	letters := strings.Join(strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "")
	return letters[:min(len(letters), kept)]
}
