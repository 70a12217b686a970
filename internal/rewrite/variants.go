package rewrite

import (
	"slices"
	"strconv"
	"strings"

	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/tooldoc"
)

// variant is one branch of a union of objects, read through its references and its allOf.
type variant struct {
	// parts holds the branch and the other schemas that apply with it.
	parts      []*tooldoc.Schema
	properties []*tooldoc.Schema
	required   []jsontree.Node
	// occasion says when the variant applies, to introduce its descriptions: When op is "read".
	occasion string
}

func readVariants(branches []*tooldoc.Schema) []*variant {
	variants := mapEach(branches, readVariant)
	tagName, isTagged := findTag(variants)
	for i, v := range variants {
		switch {
		case isTagged:
			v.occasion = "When " + tagName + " is " + spellValues(constantsOf(v.property(tagName).Node))
		case len(v.required) > 0:
			v.occasion = "With " + strings.Join(textsOf(v.required), " and ")
		default:
			v.occasion = "In form " + strconv.Itoa(i+1)
		}
	}
	return variants
}

func readVariant(branch *tooldoc.Schema) *variant {
	v := &variant{}
	seen := map[*tooldoc.Schema]bool{}
	for queue := []*tooldoc.Schema{branch}; len(queue) > 0; queue = queue[1:] {
		part := queue[0]
		if part == nil || seen[part] {
			continue
		}
		seen[part] = true
		v.parts = append(v.parts, part)
		v.properties = slices.AppendSeq(v.properties, part.Children(keyword.Properties))
		v.required = slices.AppendSeq(v.required, part.Get(keyword.Required).Elements())
		queue = slices.AppendSeq(append(queue, inlinableTarget(part)), part.Children(keyword.AllOf))
	}
	v.required = distinct(v.required)
	return v
}

// findTag returns the parameter whose constants tell the variants apart.
func findTag(variants []*variant) (name string, found bool) {
	for _, candidate := range variants[0].properties {
		var values []jsontree.Node
		for _, v := range variants {
			tag := v.property(candidate.Node.Key())
			if !isConstant(candidate) || tag == nil || !isConstant(tag) {
				values = nil
				break
			}
			values = append(values, constantsOf(tag.Node)...)
		}
		if values != nil && len(distinct(values)) == len(values) {
			return candidate.Node.Key(), true
		}
	}
	return "", false
}

func (v *variant) property(name string) *tooldoc.Schema {
	for _, property := range v.properties {
		if property.Node.Key() == name {
			return property
		}
	}
	return nil
}

func (v *variant) isObject() bool {
	return all(v.parts, func(part *tooldoc.Schema) bool { return part.Types&^keyword.Object == 0 })
}

func (v *variant) hasObjectType() bool {
	return slices.ContainsFunc(v.parts, func(part *tooldoc.Schema) bool { return part.Types == keyword.Object })
}

func (v *variant) isClosed() bool {
	return slices.ContainsFunc(v.parts, func(part *tooldoc.Schema) bool { return part.Get(keyword.AdditionalProperties).IsFalse() })
}

// isPlain reports whether the variant does no more than list parameters.
func (v *variant) isPlain() bool {
	listing := keyword.SetOf(keyword.Type, keyword.Properties, keyword.Required, keyword.AdditionalProperties, keyword.AllOf, keyword.Ref)
	return all(v.parts, func(part *tooldoc.Schema) bool {
		hasOtherConstraints := part.Keywords&keyword.Known&^(inert|listing) != 0
		isMap := part.Get(keyword.AdditionalProperties).HasChildren()
		hasUnreadRef := part.Has(keyword.Ref) && inlinableTarget(part) == nil
		hasUnreadProperties := len(slices.Collect(part.Children(keyword.Properties))) != part.Get(keyword.Properties).Len()
		return !hasOtherConstraints && !isMap && !hasUnreadRef && !hasUnreadProperties
	})
}

// summary names the variant's parameters and keeps its description: {op: "read", path, limit?} (Reads a file).
func (v *variant) summary() string {
	undeclared := map[string]bool{}
	for _, name := range v.required {
		undeclared[name.Str()] = true
	}
	var names, descriptions []string
	for _, sameName := range groupBy(v.properties, func(property *tooldoc.Schema) string { return property.Node.Key() }) {
		name := sameName[0].Node.Key()
		if !undeclared[name] {
			name += "?"
		}
		delete(undeclared, name)
		if isConstant(sameName[0]) {
			name += ": " + spellValues(constantsOf(sameName[0].Node))
		}
		names = append(names, name)
	}
	for _, name := range textsOf(v.required) {
		if undeclared[name] {
			names = append(names, name)
		}
	}
	for _, part := range v.parts {
		descriptions = append(descriptions, part.Get(keyword.Description).Str())
	}
	return explained("{"+strings.Join(names, ", ")+"}", sentences(descriptions...))
}
