package schemadiff

import (
	"slices"

	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
)

// typeGroups is the types that share no value. Integers are among the numbers.
var typeGroups = []keyword.Types{keyword.String, keyword.Numeric, keyword.Boolean, keyword.Array, keyword.Object, keyword.Null}

// schema is all that applies to one value.
type schema struct {
	document *document
	nodes    conjunction
	// parts is the nodes with all that their references and combinators lead to.
	parts conjunction
	// variants is the kinds of value that it accepts.
	variants []*variant
	// unknown is the constraints of which not even the types that they apply to are known.
	unknown []constraint

	sample    string
	isSampled bool
}

// schemaOf returns the schema that the nodes make together. With no node it accepts anything.
func (d *document) schemaOf(nodes ...jsontree.Node) *schema {
	key := conjunction(nodes).key()
	if s, seen := d.schemas[key]; seen {
		return s
	}
	s := &schema{document: d, nodes: nodes}
	d.schemas[key] = s
	var factors [][]conjunction
	for _, node := range nodes {
		factors = append(factors, d.expand(node))
	}
	branches, ok := d.multiply(factors)
	if !ok {
		for _, node := range nodes {
			s.unknown = append(s.unknown, constraint{holder: node})
		}
	}
	seen := map[jsontree.Node]bool{}
	for _, branch := range branches {
		s.variants = append(s.variants, d.variantsOf(branch)...)
		for _, node := range branch {
			if !seen[node] {
				seen[node] = true
				s.addPart(node)
			}
		}
	}
	return s
}

func (s *schema) addPart(node jsontree.Node) {
	s.parts = append(s.parts, node)
	if s.document.unexpandable[node] {
		s.unknown = append(s.unknown, constraint{holder: node})
	} else if node.Has("$dynamicRef") {
		s.unknown = append(s.unknown, constraint{keyword: keyword.DynamicRef, holder: node})
	}
}

// only returns the schema with just its variants of some types.
func (s *schema) only(types keyword.Types) *schema {
	narrowed := *s
	narrowed.variants = slices.DeleteFunc(slices.Clone(s.variants), func(v *variant) bool { return v.typ&types == 0 })
	return &narrowed
}

// unlisted returns the variants that are not a list of values.
func (s *schema) unlisted() []*variant {
	return slices.DeleteFunc(slices.Clone(s.variants), func(v *variant) bool { return v.isListed })
}

func (s *schema) types() (types keyword.Types) {
	for _, v := range s.variants {
		types |= v.typ
	}
	return types
}

// isUnconstrained reports whether the schema plainly accepts every value.
func (s *schema) isUnconstrained() bool {
	return len(s.unknown) == 0 && len(s.variants) > 0 && !slices.ContainsFunc(s.parts, hasConstraint)
}

// isEmpty reports whether the schema plainly accepts no value.
func (s *schema) isEmpty() bool { return len(s.unknown) == 0 && len(s.variants) == 0 }

// hasNullable reports whether the schema has OpenAPI's nullable, which some validators of JSON Schema read too.
func (s *schema) hasNullable() bool {
	return slices.ContainsFunc(s.parts.all(keyword.Nullable), jsontree.Node.IsTrue)
}

// outcome is what a schema makes of a value.
type outcome uint8

const (
	undecided outcome = iota
	accepted
	refused
)

func (s *schema) checkText(value string) outcome {
	if value == "" {
		return undecided
	}
	return s.check(jsontree.Parse(value).Root())
}

func (s *schema) check(value jsontree.Node) outcome {
	if len(s.unknown) > 0 {
		return undecided
	}
	d, result := s.document, accepted
	for _, node := range s.nodes {
		isValid, isKnown := d.validator.Accepts(d.root, node, value)
		if !isKnown {
			result = undecided
		} else if !isValid {
			return refused
		}
	}
	return result
}
