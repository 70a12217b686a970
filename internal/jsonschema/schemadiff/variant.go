package schemadiff

import (
	"slices"
	"strconv"

	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsonschema/validate"
	"tooldef/internal/jsontree"
)

// variant is the values of one type that one branch of a schema accepts.
type variant struct {
	document *document
	// typ is a single type.
	typ keyword.Types
	// nodes holds only those of the branch that constrain a value themselves.
	nodes conjunction

	// isListed is true if only the values can be valid: those of enum and const, or the booleans, or null.
	isListed bool
	values   []jsontree.Node
	valueSet map[string]bool // the values, by their canonical text

	// lower and upper bound a number, or the size of anything else.
	lower, upper bound

	// names is the members that an object declares or requires.
	names              []string
	declared, required map[string]bool
	properties         []jsontree.Node            // for each of the nodes
	tagValues          map[string][]jsontree.Node // see tags

	opaqueConstraints []constraint // nil until opaque is first called
}

// hasConstraint reports whether a node does more than to describe a value and to lead to other schemas.
func hasConstraint(node jsontree.Node) bool {
	for key := range node.Keys() {
		k := keyword.Lookup(key)
		isApplicator := k == keyword.Ref || k == keyword.AllOf || k == keyword.AnyOf || k == keyword.Defs
		if !isApplicator && !IsAnnotation(k) {
			return true
		}
	}
	return false
}

// variantsOf splits a branch by type. Every use of a definition gets the same variants.
func (d *document) variantsOf(branch conjunction) (variants []*variant) {
	nodes := slices.DeleteFunc(slices.Clone(branch), func(node jsontree.Node) bool { return !hasConstraint(node) })
	types, key := allowedTypes(nodes), nodes.key()
	for _, group := range typeGroups {
		typ := types & group
		if typ == keyword.Numeric {
			typ = keyword.Number
		}
		if typ == 0 {
			continue
		}
		typedKey := key + "/" + strconv.Itoa(int(typ))
		if d.variants[typedKey] == nil {
			d.variants[typedKey] = d.newVariant(typ, nodes)
		}
		if v := d.variants[typedKey]; !v.isListed || len(v.values) > 0 {
			variants = append(variants, v)
		}
	}
	return variants
}

func allowedTypes(nodes conjunction) keyword.Types {
	allowed := keyword.AnyType
	for _, declared := range nodes.all(keyword.Type) {
		allowed &= validate.DeclaredTypes(declared).Widened()
	}
	return allowed
}

func (d *document) newVariant(typ keyword.Types, nodes conjunction) *variant {
	v := &variant{document: d, typ: typ, nodes: nodes}
	switch typ {
	case keyword.Boolean:
		v.limitTo(slices.Collect(jsontree.Parse("[true, false]").Root().Elements()))
	case keyword.Null:
		v.limitTo([]jsontree.Node{jsontree.Parse("null").Root()})
	case keyword.Object:
		v.readMembers()
	default:
	}
	for _, list := range nodes.all(keyword.Enum) {
		v.limitTo(slices.Collect(list.Elements()))
	}
	for _, value := range nodes.all(keyword.Const) {
		v.limitTo([]jsontree.Node{value})
	}
	v.readBounds()
	return v
}

// limitTo keeps those of the values that have the variant's type and that every earlier list has too.
func (v *variant) limitTo(values []jsontree.Node) {
	v.document.budget.spend(len(values))
	wasListed, earlier := v.isListed, v.valueSet
	v.isListed, v.values, v.valueSet = true, nil, map[string]bool{}
	for _, value := range values {
		if !v.typ.Accepts(value) {
			continue
		}
		text := value.Canonical()
		isAllowed := !wasListed || earlier[text]
		if isAllowed && !v.valueSet[text] {
			v.valueSet[text] = true
			v.values = append(v.values, value)
		}
	}
}

func (v *variant) readMembers() {
	v.declared, v.required = map[string]bool{}, map[string]bool{}
	declare := func(name string) {
		v.document.budget.spend(1)
		if !v.declared[name] {
			v.declared[name] = true
			v.names = append(v.names, name)
		}
	}
	for _, node := range v.nodes {
		v.properties = append(v.properties, node.Get("properties"))
		for name := range node.Get("properties").Keys() {
			declare(name)
		}
	}
	for _, list := range v.nodes.all(keyword.Required) {
		for name := range list.Elements() {
			declare(name.Str())
			v.required[name.Str()] = true
		}
	}
}

func (v *variant) hasProperty(name string) bool {
	return slices.ContainsFunc(v.properties, func(properties jsontree.Node) bool { return properties.Has(name) })
}

// member returns the schema for an object's member, declared or not.
func (v *variant) member(name string) *schema {
	var nodes conjunction
	for i, node := range v.nodes {
		own := v.matchingPatterns(node, name)
		if property := v.properties[i].Get(name); property.Exists() {
			own = append(own, property)
		}
		if additional := node.Get("additionalProperties"); own == nil && additional.Exists() {
			own = append(own, additional)
		}
		nodes = append(nodes, own...)
	}
	return v.document.schemaOf(nodes...)
}

func (v *variant) matchingPatterns(node jsontree.Node, name string) (matching conjunction) {
	for patterned := range node.Get("patternProperties").Members() {
		v.document.budget.spend(1)
		matches, isKnown := v.document.matcher.Match(patterned.Key(), name)
		if !isKnown {
			v.document.unexpandable[patterned] = true
		}
		if matches || !isKnown {
			matching = append(matching, patterned)
		}
	}
	return matching
}

// otherMembers returns the schema for the members that an object does not declare.
func (v *variant) otherMembers() *schema {
	return v.document.schemaOf(v.nodes.all(keyword.AdditionalProperties)...)
}

// tupleLength returns how many of an array's first elements have a schema of their own.
func (v *variant) tupleLength() (length int) {
	for _, prefix := range v.nodes.all(keyword.PrefixItems) {
		length = max(length, prefix.Len())
	}
	return length
}

// element returns the schema for an array's element.
func (v *variant) element(index int) *schema {
	var nodes conjunction
	for _, node := range v.nodes {
		prefix := node.Get("prefixItems")
		v.document.budget.spend(prefix.Len())
		if own := prefix.Step(strconv.Itoa(index)).Or(node.Get("items")); own.Exists() {
			nodes = append(nodes, own)
		}
	}
	return v.document.schemaOf(nodes...)
}

func (v *variant) hasUniqueItems() bool {
	return slices.ContainsFunc(v.nodes.all(keyword.UniqueItems), jsontree.Node.IsTrue)
}

// isPlain reports whether nothing but type, enum and const bears on the variant.
func (v *variant) isPlain() bool {
	if v.lower.value != nil || v.upper.value != nil || len(v.opaque()) > 0 {
		return false
	}
	switch v.typ {
	case keyword.Object:
		return len(v.names) == 0 && v.otherMembers().isUnconstrained()
	case keyword.Array:
		return v.tupleLength() == 0 && !v.hasUniqueItems() && v.element(0).isUnconstrained()
	default:
		return true
	}
}

// isCoveredBy reports whether one of some unlisted variants accepts every value of this one's type.
func (v *variant) isCoveredBy(others []*variant) bool {
	v.document.budget.spend(len(others))
	return slices.ContainsFunc(others, func(other *variant) bool { return other.typ.Widened()&v.typ != 0 && other.isPlain() })
}
