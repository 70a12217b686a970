package rewrite

import (
	"slices"
	"strings"

	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/tooldoc"
)

// parameter is every declaration of one name among the variants.
type parameter []declaration

// declaration is the schema that one variant gives a parameter.
type declaration struct {
	schema  *tooldoc.Schema
	variant *variant
}

func (p parameter) name() string { return p[0].schema.Node.Key() }

func (p parameter) isDeclaredBy(v *variant) bool {
	return slices.ContainsFunc(p, func(d declaration) bool { return d.variant == v })
}

// hasOneSchema reports whether the declarations can be merged without a new union.
func (p parameter) hasOneSchema() bool {
	return all(p, declaration.isConstant) || allAlike(p, declaration.constraints)
}

// merged returns a schema that takes every value that one of the declarations takes.
func (p parameter) merged() jsonedit.Value {
	byConstraints := groupBy(p, declaration.constraints)
	description := p.conditionalDescriptions()
	if allAlike(p, declaration.description) {
		description = p[0].description()
	}
	switch {
	case allAlike(p, func(d declaration) string { return d.schema.Node.Canonical() }):
		return jsonedit.Copy(p[0].schema.Node)
	case len(byConstraints) == 1:
		return p.withDescription(description)
	case all(p, declaration.isConstant):
		return p.toEnum(description)
	}
	var branches []jsonedit.Value
	for _, alike := range byConstraints {
		branches = append(branches, parameter(alike).withDescription(parameter(alike).conditionalDescriptions()))
	}
	return jsonedit.Object(jsonedit.Array(branches...).Named("anyOf"))
}

// withDescription returns the schema that the declarations share, without the annotations on which they differ.
func (p parameter) withDescription(description string) jsonedit.Value {
	first := p[0].schema.Node
	if !first.Is(jsontree.Object) {
		return jsonedit.Copy(first)
	}
	var members []jsonedit.Value
	for member := range first.Members() {
		isShared := all(p, func(d declaration) bool { return jsontree.Equal(d.schema.Node.Get(member.Key()), member) })
		if isShared && member.Key() != "description" {
			members = append(members, jsonedit.Copy(member))
		}
	}
	return describedSchema(members, description)
}

func (p parameter) toEnum(description string) jsonedit.Value {
	merged := mergeConstants(mapEach(p, func(d declaration) *tooldoc.Schema { return d.schema }))
	var members []jsonedit.Value
	if merged.sharedType.Exists() {
		members = append(members, jsonedit.Copy(merged.sharedType))
	}
	return describedSchema(append(members, arrayOf(distinct(merged.values)).Named("enum")), description)
}

func describedSchema(members []jsonedit.Value, description string) jsonedit.Value {
	if description != "" {
		members = append(members, jsonedit.String(description).Named("description"))
	}
	return jsonedit.Object(members...)
}

// conditionalDescriptions ties each description to its variant: When op is "read": The encoding.
func (p parameter) conditionalDescriptions() string {
	var texts []string
	for _, d := range p {
		if description := d.description(); description != "" {
			texts = append(texts, d.variant.condition+": "+description)
		}
	}
	return joinSentences(texts...)
}

func (d declaration) description() string { return d.schema.Get(keyword.Description).Str() }

func (d declaration) isConstant() bool { return isConstant(d.schema) }

// isLeaf reports whether the declaration holds no other schema, and points at none.
func (d declaration) isLeaf() bool { return len(d.schema.Subtree()) == 1 && !d.schema.Has(keyword.Ref) }

// constraints spells the schema without its annotations, to compare it.
func (d declaration) constraints() string {
	if !d.schema.Node.Is(jsontree.Object) {
		return d.schema.Node.Raw()
	}
	var members []string
	for _, member := range d.schema.Members(^keyword.Annotations) {
		members = append(members, jsontree.Quote(member.Key())+member.Canonical())
	}
	slices.Sort(members)
	return strings.Join(members, ",")
}
