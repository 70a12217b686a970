package promises

import (
	"maps"
	"slices"
	"strings"

	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsonschema/reference"
	"tooldef/internal/jsontree"
)

// Chooser is a source of choices: a seeded generator, or a property test's draws.
type Chooser interface{ IntN(n int) int }

func oneOf[T any](c Chooser, options ...T) T { return options[c.IntN(len(options))] }

func oneIn(c Chooser, n int) bool { return c.IntN(n) == n-1 }

var (
	sampleStrings  = []string{`"a"`, `"b"`, `"ab1"`, `""`, `"é😀"`}
	sampleNumbers  = []string{`0`, `1`, `1.0`, `2`, `5`, `-1`, `2.5`}
	sampleLiterals = []string{`true`, `false`, `null`}
	scalars        = slices.Concat(sampleStrings, sampleNumbers, sampleLiterals)
)

// Instance makes a JSON value that is valid for a schema, or nearly so.
func Instance(c Chooser, schema jsontree.Node) string {
	g := instanceGenerator{Chooser: c, resolver: reference.Resolver{Root: schema}}
	return g.value(schema, 0)
}

type instanceGenerator struct {
	Chooser
	resolver reference.Resolver
}

// applying returns the schema with some of those that apply to the same value.
func (g *instanceGenerator) applying(schema jsontree.Node) []jsontree.Node {
	const limit = 12
	all := []jsontree.Node{schema}
	for i := 0; i < len(all) && i < limit; i++ {
		if ref := all[i].Get("$ref"); ref.Exists() {
			target, _ := g.resolver.Resolve(ref.Str())
			all = append(all, target)
		}
		all = slices.AppendSeq(all, all[i].Get("allOf").Elements())
		if branches := slices.Collect(all[i].Get("anyOf").Or(all[i].Get("oneOf")).Elements()); branches != nil {
			all = append(all, oneOf(g, branches...))
		}
	}
	return all
}

func (g *instanceGenerator) value(schema jsontree.Node, depth int) string {
	if depth > 5 || g.ignoresSchemaAt(depth) {
		return oneOf(g, append([]string{`{}`, `[]`}, scalars...)...)
	}
	all := g.applying(schema)
	listed, types := valuesAndTypesIn(all)
	if listed != nil && !oneIn(g, 4) {
		return oneOf(g, listed...)
	}
	if types == nil {
		return oneOf(g, append([]string{`{"a":1}`, `[1]`}, scalars...)...)
	}
	switch oneOf(g, types...) {
	case keyword.Object:
		return g.object(all, depth)
	case keyword.Array:
		elements := make([]string, g.IntN(4))
		for i := range elements {
			s := oneOf(g, all...)
			elements[i] = g.value(s.Get("prefixItems").First().Or(s.Get("items")), depth+1)
		}
		return "[" + strings.Join(elements, ",") + "]"
	case keyword.String:
		return oneOf(g, sampleStrings...)
	case keyword.Integer, keyword.Number:
		return oneOf(g, sampleNumbers...)
	default:
		return oneOf(g, sampleLiterals...)
	}
}

// ignoresSchemaAt now and then asks for any value below the root, to make a near miss.
func (g *instanceGenerator) ignoresSchemaAt(depth int) bool { return depth > 0 && oneIn(g, 10) }

// valuesAndTypesIn returns the values that some schemas mention, and the types that they suggest.
func valuesAndTypesIn(all []jsontree.Node) (listed []string, types []keyword.Types) {
	for _, s := range all {
		for member := range s.Members() {
			switch member.Key() {
			case "const", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum":
				listed = append(listed, member.Raw())
			case "enum":
				for value := range member.Elements() {
					listed = append(listed, value.Raw())
				}
			case "type":
				for name := range member.Subtree() {
					types = append(types, keyword.TypeMeant(name.Str()))
				}
			case "properties", "required":
				types = append(types, keyword.Object)
			}
		}
	}
	return listed, types
}

func (g *instanceGenerator) object(all []jsontree.Node, depth int) string {
	values := map[string]string{}
	for _, s := range all {
		required := s.Get("required")
		for property := range s.Get("properties").Members() {
			obeysRequired := required.Lists(property.Key()) && !oneIn(g, 12)
			if obeysRequired || oneIn(g, 2) {
				values[property.Key()] = g.value(property, depth+1)
			}
		}
	}
	if oneIn(g, 4) {
		values[oneOf(g, "extra", "a", "b")] = g.value(all[0].Get("additionalProperties"), depth+1)
	}
	var members []string
	for _, key := range slices.Sorted(maps.Keys(values)) {
		members = append(members, jsontree.Quote(key)+":"+values[key])
	}
	return "{" + strings.Join(members, ",") + "}"
}
