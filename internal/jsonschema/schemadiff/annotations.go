package schemadiff

import (
	"maps"
	"slices"

	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsonschema/validate"
	"tooldef/internal/jsontree"
)

// IsAnnotation reports whether a key of a schema has no bearing on which values it accepts.
func IsAnnotation(k keyword.Keyword) bool {
	switch k {
	case keyword.Unknown, keyword.ContentEncoding, keyword.ContentMediaType, keyword.ContentSchema:
		return true
	default:
		return keyword.Annotations.Has(k)
	}
}

// compareAnnotations reports changes in what the model reads about a value, wherever among its parts that stands.
func (c *comparison) compareAnnotations(at *location) {
	before, after := at.before.annotations(), at.after.annotations()
	constants := map[jsontree.Node]jsontree.Node{} // by part
	for _, part := range slices.Concat(at.before.parts, at.after.parts) {
		if value := part.Get("const"); value.Exists() {
			constants[part] = value
		}
	}
	for _, key := range keysOfEither(before, after) {
		c.compareTexts(at, before[key], after[key])
		c.compareMovedTexts(at, before[key], after[key], constants)
	}
}

// compareMovedTexts reports a text that both versions have, but on different values of a union of constants.
func (c *comparison) compareMovedTexts(at *location, before, after []jsontree.Node, constants map[jsontree.Node]jsontree.Node) {
	isOld, oldByValue := map[string]bool{}, map[string][]jsontree.Node{}
	for _, text := range before {
		isOld[text.Canonical()] = true
		if value := constants[text.Parent()]; value.Exists() {
			oldByValue[value.Canonical()] = append(oldByValue[value.Canonical()], text)
		}
	}
	for _, text := range after {
		value := constants[text.Parent()]
		if !value.Exists() || !isOld[text.Canonical()] {
			continue
		}
		if old := oldByValue[value.Canonical()]; len(old) == 1 && !jsontree.Equal(old[0], text) {
			c.add(at, Wording, "For "+validate.Show(value)+": "+DescribeWording(old[0], text))
		}
	}
}

func (s *schema) annotations() map[string][]jsontree.Node {
	byKey := map[string][]jsontree.Node{}
	for _, part := range s.parts {
		for member := range part.Members() {
			s.document.budget.spend(1)
			if IsAnnotation(keyword.Lookup(member.Key())) {
				byKey[member.Key()] = append(byKey[member.Key()], member)
			}
		}
	}
	return byKey
}

// compareAllDescriptions finds the descriptions that changed where the walk does not go, as under if.
func (c *comparison) compareAllDescriptions(root *location) {
	descriptionsIn := func(d *document) []jsontree.Node {
		return slices.DeleteFunc(slices.Collect(d.root.Subtree()), func(node jsontree.Node) bool {
			return node.Key() != "description" || !node.Is(jsontree.String)
		})
	}
	c.compareTexts(root, descriptionsIn(root.before.document), descriptionsIn(root.after.document))
}

// compareTexts reports the members that only one version has, and pairs them in order.
func (c *comparison) compareTexts(at *location, before, after []jsontree.Node) {
	removed, added := without(before, after), without(after, before)
	for i := range max(len(removed), len(added)) {
		c.add(at, Wording, DescribeWording(nth(removed, i), nth(added, i)))
	}
}

func nth(nodes []jsontree.Node, i int) jsontree.Node {
	if i < len(nodes) {
		return nodes[i]
	}
	return jsontree.Node{}
}

// keysOfEither returns the keys of two maps, sorted and without repeats.
func keysOfEither[A, B any](a map[string]A, b map[string]B) []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	return slices.Compact(keys)
}
