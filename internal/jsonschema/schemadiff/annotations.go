package schemadiff

import (
	"maps"
	"slices"

	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsonschema/validate"
	"tooldef/internal/jsontree"
	"tooldef/internal/wording"
)

// compareAnnotations reports changes in what the model reads about a value, wherever among its parts that stands.
func (c *comparison) compareAnnotations(at *place) {
	before, after := at.before.annotations(), at.after.annotations()
	keys := slices.Concat(slices.Collect(maps.Keys(before)), slices.Collect(maps.Keys(after)))
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		c.compareTexts(at, before[key], after[key])
		c.compareMovedTexts(at, before[key], after[key])
	}
}

// compareMovedTexts reports a text that both versions have, but on different values of a union of constants.
func (c *comparison) compareMovedTexts(at *place, before, after []jsontree.Node) {
	isOld, oldByValue := map[string]bool{}, map[string][]jsontree.Node{}
	for _, text := range before {
		isOld[text.Canonical()] = true
		if value := text.Parent().Get("const"); value.Exists() {
			oldByValue[value.Canonical()] = append(oldByValue[value.Canonical()], text)
		}
	}
	for _, text := range after {
		value := text.Parent().Get("const")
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
func (c *comparison) compareAllDescriptions(root *place) {
	descriptionsIn := func(d *document) []jsontree.Node {
		return slices.DeleteFunc(slices.Collect(d.root.Subtree()), func(node jsontree.Node) bool {
			return node.Key() != "description" || !node.Is(jsontree.String)
		})
	}
	c.compareTexts(root, descriptionsIn(root.before.document), descriptionsIn(root.after.document))
}

// compareTexts reports the members that only one version has, and pairs them in order.
func (c *comparison) compareTexts(at *place, before, after []jsontree.Node) {
	removed, added := without(before, after), without(after, before)
	for i := range max(len(removed), len(added)) {
		c.add(at, Wording, DescribeWording(nth(removed, i), nth(added, i)))
	}
}

func without(values, others []jsontree.Node) (rest []jsontree.Node) {
	seen := map[string]bool{}
	for _, other := range others {
		seen[other.Canonical()] = true
	}
	for _, value := range values {
		if text := value.Canonical(); !seen[text] {
			seen[text] = true
			rest = append(rest, value)
		}
	}
	return rest
}

func nth(nodes []jsontree.Node, i int) jsontree.Node {
	if i < len(nodes) {
		return nodes[i]
	}
	return jsontree.Node{}
}

// DescribeWording says how a member that the model reads changed. One of the two may be absent.
// What is new in a description is never cut short.
func DescribeWording(before, after jsontree.Node) string {
	key := before.Or(after).Key()
	isText := before.Is(jsontree.String) && after.Is(jsontree.String)
	switch {
	case key == "description" && isText:
		return "The description changed: " + wording.WordDiff(before.Str(), after.Str())
	case key == "description" && after.Is(jsontree.String):
		return "A description was added: " + jsontree.Quote(after.Str())
	case key == "description" && !after.Exists():
		return "A description was removed: " + validate.Show(before)
	}
	return DescribeMemberChange(before, after)
}

// DescribeMemberChange says how a member of an object changed. One of the two may be absent.
func DescribeMemberChange(before, after jsontree.Node) string {
	show := func(member jsontree.Node) string { return member.Key() + " " + validate.Show(member) }
	switch {
	case !before.Exists():
		return show(after) + " was added."
	case !after.Exists():
		return show(before) + " was removed."
	case before.Key() != after.Key():
		return show(before) + " became " + show(after) + "."
	case validate.Show(before) == validate.Show(after):
		return after.Key() + " changed." // in a part that is too far in to show
	}
	return after.Key() + " changed from " + validate.Show(before) + " to " + validate.Show(after) + "."
}

// describeKeywordChange is DescribeMemberChange, but shows no subschema, since ours is not as the author wrote it.
func describeKeywordChange(before, after jsontree.Node) string {
	member := before.Or(after)
	switch {
	case keyword.Lookup(member.Key()).Takes().IsScalar():
		return DescribeMemberChange(before, after)
	case member.Key() == "oneOf" && !after.Exists():
		return "A value may now match several alternatives."
	case member.Key() == "oneOf":
		return "A value must match only one of the alternatives, which changed and may overlap."
	case !before.Exists():
		return "The keyword " + member.Key() + " was added."
	case !after.Exists():
		return "The keyword " + member.Key() + " was removed."
	}
	return "The keyword " + member.Key() + " changed."
}

func showNames(names []string) string {
	const limit = 4
	var shown []string
	for _, name := range names[:min(len(names), limit)] {
		shown = append(shown, wording.Quote(name))
	}
	if len(names) > limit {
		shown = append(shown, wording.Count(len(names)-limit, "other key"))
	}
	return wording.List(shown, "and")
}
