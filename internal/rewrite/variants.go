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
	// condition says when the variant applies, to introduce its descriptions: When op is "read".
	condition string
}

func readVariants(branches []*tooldoc.Schema) []*variant {
	variants := mapEach(branches, readVariant)
	tagName, isTagged := findTag(variants)
	for i, v := range variants {
		switch {
		case isTagged:
			v.condition = "When " + tagName + " is " + formatValues(constantsOf(v.property(tagName).Node))
		case len(v.required) > 0:
			v.condition = "With " + strings.Join(textsOf(v.required), " and ")
		default:
			v.condition = "In form " + strconv.Itoa(i+1)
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
		if name := candidate.Node.Key(); isConstant(candidate) && isTag(name, variants) {
			return name, true
		}
	}
	return "", false
}

// isTag reports whether every variant has constants under a name, and no two have the same.
func isTag(name string, variants []*variant) bool {
	var values []jsontree.Node
	for _, v := range variants {
		property := v.property(name)
		if property == nil || !isConstant(property) {
			return false
		}
		values = append(values, constantsOf(property.Node)...)
	}
	return len(distinct(values)) == len(values)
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
		hasOtherConstraints := part.Keywords&keyword.Known&^(nonConstraining|listing) != 0
		isMap := part.Get(keyword.AdditionalProperties).HasChildren()
		hasUnreadRef := part.Has(keyword.Ref) && inlinableTarget(part) == nil
		hasUnreadProperties := len(slices.Collect(part.Children(keyword.Properties))) != part.Get(keyword.Properties).Len()
		return !hasOtherConstraints && !isMap && !hasUnreadRef && !hasUnreadProperties
	})
}

// summary names the variant's parameters and keeps its descriptions: {op: "read", path, limit?} (Reads a file).
func (v *variant) summary() string {
	var descriptions []string
	for _, part := range v.parts {
		descriptions = append(descriptions, part.Get(keyword.Description).Str())
	}
	return withRemark("{"+strings.Join(v.parameterLabels(), ", ")+"}", joinSentences(descriptions...))
}

// parameterLabels lists the declared parameters, and then the names that are only required.
// An optional parameter ends in "?", and a constant one shows its values.
func (v *variant) parameterLabels() (labels []string) {
	isRequired, isDeclared := map[string]bool{}, map[string]bool{}
	for _, name := range v.required {
		isRequired[name.Str()] = true
	}
	for _, property := range v.properties {
		name := property.Node.Key()
		if isDeclared[name] {
			continue // several parts declare it
		}
		isDeclared[name] = true
		label := name
		if !isRequired[name] {
			label += "?"
		}
		if isConstant(property) {
			label += ": " + formatValues(constantsOf(property.Node))
		}
		labels = append(labels, label)
	}
	for _, name := range v.required {
		if !isDeclared[name.Str()] {
			labels = append(labels, name.Str())
		}
	}
	return labels
}
