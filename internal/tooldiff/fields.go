package tooldiff

import (
	"maps"
	"slices"

	"tooldef/internal/jsonschema/schemadiff"
	"tooldef/internal/jsontree"
	"tooldef/internal/tooldoc"
)

// compareFields compares all of a tool but its name and the insides of its schemas.
func compareFields(before, after *tooldoc.Tool) (changes []schemadiff.Change) {
	if old, current := asJSON(before.Description), asJSON(after.Description); !sameText(old, current) {
		changes = append(changes, schemadiff.Change{Kind: schemadiff.Wording, Message: schemadiff.DescribeWording(old, current)})
	}
	if before.Kind != after.Kind {
		return append(changes, unsure("Only one of the two versions is a provider's built-in tool."))
	}
	if unreadSource(before.Node) != unreadSource(after.Node) {
		return append(changes, unsure("The tool changed in a part that cannot be evaluated."))
	}
	if before.Shape != after.Shape {
		return changes // each shape has keys of its own
	}
	changes = append(changes, compareOutputPresence(before, after)...)
	old, current := otherFields(before), otherFields(after)
	keys := slices.Sorted(maps.Keys(old))
	for _, key := range slices.Sorted(maps.Keys(current)) {
		if !old[key].Exists() {
			keys = append(keys, key)
		}
	}
	for _, key := range keys {
		changes = append(changes, compareField(key, old[key], current[key])...)
	}
	return changes
}

// sameText takes an empty or null description for none.
func sameText(a, b jsontree.Node) bool {
	isBlank := func(node jsontree.Node) bool { return node.Str() == "" && !node.IsContainer() }
	areBothBlank := isBlank(a) && isBlank(b)
	return areBothBlank || jsontree.Equal(a, b)
}

func compareOutputPresence(before, after *tooldoc.Tool) []schemadiff.Change {
	switch {
	case before.Output != nil && after.Output == nil:
		return []schemadiff.Change{{Kind: schemadiff.Breaking, Message: "The output schema is gone, so a result may hold anything."}}
	case before.Output == nil && after.Output != nil:
		return []schemadiff.Change{{Kind: schemadiff.Compatible, Message: "The tool now has an output schema."}}
	}
	return nil
}

// otherFields returns the members of a tool that are not compared elsewhere, by their keys.
func otherFields(tool *tooldoc.Tool) map[string]jsontree.Node {
	elsewhere := []jsontree.Node{tool.Node, tool.NameNode, tool.Description, tool.SchemaMember}
	if tool.Kind == tooldoc.Function {
		elsewhere = append(elsewhere, tool.Type)
	}
	if tool.Output != nil {
		elsewhere = append(elsewhere, tool.Output.SchemaMember)
	}
	fields := map[string]jsontree.Node{}
	for _, holder := range []jsontree.Node{tool.Entry, tool.Node} {
		for member := range holder.Members() {
			holdsTools := member.Key() == "tools" && tool.BuiltinType == "namespace"
			if !slices.Contains(elsewhere, member) && !member.Is(jsontree.Null) && !holdsTools {
				fields[tool.Shape.Key(member.Key())] = member
			}
		}
	}
	return fields
}

// compareField compares one of the other fields. Either version may lack it.
func compareField(key string, before, after jsontree.Node) []schemadiff.Change {
	old, current := asJSON(before), asJSON(after)
	if jsontree.Equal(old, current) {
		return nil
	}
	message := schemadiff.DescribeMemberChange(old, current)
	isKnown := !before.HasUnknown() && !after.HasUnknown()
	switch key {
	case "title", "input_examples", "icons":
		return []schemadiff.Change{{Kind: schemadiff.Wording, Message: message}}
	case "strict", "cache_control", "defer_loading", "eager_input_streaming", "_meta":
		// These change how a call comes about, and not which calls are valid.
		if isKnown {
			return []schemadiff.Change{{Kind: schemadiff.Compatible, Message: message}}
		}
	case "annotations":
		if isKnown {
			return compareHints(old, current)
		}
	case "execution":
		if isKnown {
			return compareExecution(old, current)
		}
	default:
		isCode := func(node jsontree.Node) bool { return !node.Exists() || node.Is(jsontree.Unknown) }
		if isCode(before) && isCode(after) {
			return nil // such as the function that carries out the call
		}
		message = "The key " + message
	}
	return []schemadiff.Change{unsure(message)}
}

func unsure(message string) schemadiff.Change {
	return schemadiff.Change{Kind: schemadiff.Unsure, Message: message}
}
