package schemadiff

import (
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsonschema/validate"
	"tooldef/internal/jsontree"
	"tooldef/internal/wording"
)

// The sentences in which changes are reported.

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

func showNames(names []string) string { return showFirst(names, 4, wording.Quote, "other key", "and") }

func showValues(values []jsontree.Node, conjunction string) string {
	return showFirst(values, 8, validate.Show, "other value", conjunction)
}

// showFirst lists the items up to a limit, and counts the rest under a noun.
func showFirst[T any](items []T, limit int, show func(T) string, noun, conjunction string) string {
	var shown []string
	for _, item := range items[:min(len(items), limit)] {
		shown = append(shown, show(item))
	}
	if len(items) > limit {
		shown = append(shown, wording.Count(len(items)-limit, noun))
	}
	return wording.List(shown, conjunction)
}

func describeTypeChange(before, after *schema) string {
	removed, added := before.types()&typeGroupsOnlyIn(before, after), after.types()&typeGroupsOnlyIn(after, before)
	eitherIsAny := before.types().Widened() == keyword.AnyType || after.types().Widened() == keyword.AnyType
	switch {
	case removed == 0 && !eitherIsAny:
		return "Its type may now be " + nameTypes(added) + "."
	case added == 0 && !eitherIsAny:
		return "Its type may no longer be " + nameTypes(removed) + "."
	}
	return "Its type changed from " + nameTypes(before.types()) + " to " + nameTypes(after.types()) + "."
}

func nameTypes(types keyword.Types) string {
	switch {
	case types == 0:
		return "nothing"
	case types.Widened() == keyword.AnyType:
		return "any"
	case types&keyword.Number != 0:
		types &^= keyword.Integer
	}
	return wording.List(types.Names(), "or")
}

// describeTag names an object by its first member that has just one value: type is "circle".
func (v *variant) describeTag() string {
	for _, name := range v.names {
		if values := v.tags()[name]; len(values) == 1 {
			return name + " is " + validate.Show(values[0])
		}
	}
	return ""
}

func (v *variant) describe() string {
	if tag := v.describeTag(); tag != "" {
		return "The alternative in which " + tag
	}
	if len(v.names) > 0 {
		return "The alternative with " + showNames(v.names)
	}
	if v.isPlain() {
		return "The alternative that takes any " + nameTypes(v.typ)
	}
	return "An alternative of type " + nameTypes(v.typ)
}
