// Package tooldiff compares two versions of a file's tools, in any shapes, by what the changes mean for callers.
package tooldiff

import (
	"fmt"
	"slices"
	"strings"

	"tooldef/internal/jsonschema/schemadiff"
	"tooldef/internal/jsontree"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

// Part is the part of a tool in which a change lies.
type Part string

// The parts.
const (
	WholeTool Part = "tool"
	Input     Part = "input"
	Output    Part = "output"
)

// Change is one difference between the versions.
type Change struct {
	schemadiff.Change
	Tool string
	Part Part
	// Node is where the new version shows the change: a parameter of the root, or the tool. It is absent if the tool is gone.
	Node jsontree.Node
}

// Compare returns the changes from one version's lists of tools to another's: first the tools that are gone, and then the
// others in the new version's order. A file that does not exist has no lists.
func Compare(before, after []*tooldoc.Document) (changes []Change) {
	old, current := readVersion(before), readVersion(after)
	newNames := newToolsByDescription(old, current)
	for _, id := range old.order {
		if current.tools[id] == nil {
			changes = append(changes, removal(id, current, newNames[old.tools[id].Description.Str()]))
		}
	}
	for _, id := range current.order {
		switch {
		case old.tools[id] == nil:
			changes = append(changes, addition(id, current.tools[id], old))
		case old.counts[id.name] == current.counts[id.name]: // or else it is open which became which
			changes = append(changes, compareTools(id.name, old.tools[id], current.tools[id])...)
		}
	}
	if !slices.Equal(old.unknownEntries, current.unknownEntries) && len(before) > 0 {
		message := "The list changed in a part that cannot be evaluated."
		changes = append(changes, toolChange("", jsontree.Node{}, schemadiff.Unsure, message))
	}
	return changes
}

// newToolsByDescription finds the new tools, of which one with a removed tool's description is probably it renamed.
func newToolsByDescription(old, current version) map[string]string {
	names := map[string]string{}
	for _, id := range current.order {
		if description := current.tools[id].Description.Str(); old.tools[id] == nil && description != "" {
			names[description] = id.name
		}
	}
	return names
}

func removal(id toolID, current version, renamedTo string) Change {
	kind, message := schemadiff.Breaking, "The tool is gone."
	switch {
	case id.repeat > 0:
		kind, message = schemadiff.Unsure, "One of several tools with this name is gone."
	case current.hasUnknownTools, current.quoted[id.name], strings.HasPrefix(id.name, unknownOpening):
		kind, message = schemadiff.Unsure, "The tool is no longer found, but may be in code that cannot be evaluated."
	}
	if renamedTo != "" {
		message += fmt.Sprintf(" The new tool %s has its description.", wording.Quote(renamedTo))
	}
	return toolChange(id.name, jsontree.Node{}, kind, message)
}

func addition(id toolID, tool *tooldoc.Tool, old version) Change {
	kind, message := schemadiff.Compatible, "The tool is new."
	switch {
	case id.repeat > 0:
		kind, message = schemadiff.Unsure, "Another tool with this name is new."
	case old.quoted[id.name]:
		kind, message = schemadiff.Unsure, "The tool was not found before, but code that cannot be evaluated had its name."
	}
	return toolChange(id.name, tool.NameNode.Or(tool.Entry), kind, message)
}

func toolChange(name string, node jsontree.Node, kind schemadiff.Kind, message string) Change {
	return Change{Change: schemadiff.Change{Kind: kind, Message: message}, Tool: name, Part: WholeTool, Node: node}
}

func compareTools(name string, before, after *tooldoc.Tool) (changes []Change) {
	anchor := after.NameNode.Or(after.Entry)
	for _, change := range compareFields(before, after) {
		changes = append(changes, Change{Change: change, Tool: name, Part: WholeTool, Node: anchor})
	}
	addSchemaChanges := func(part Part, role schemadiff.Role, before, after *tooldoc.Tool) {
		properties := after.SchemaNode().Get("properties")
		for _, change := range compareSchemas(before, after, role) {
			changes = append(changes, Change{Change: change, Tool: name, Part: part, Node: properties.Get(change.TopProperty).Or(anchor)})
		}
	}
	addSchemaChanges(Input, schemadiff.Input, before, after)
	if before.Output != nil && after.Output != nil {
		addSchemaChanges(Output, schemadiff.Output, before.Output, after.Output)
	}
	return changes
}

func compareSchemas(before, after *tooldoc.Tool, role schemadiff.Role) []schemadiff.Change {
	oldText, text := normalize(before), normalize(after)
	if oldText == text {
		return nil
	}
	old, current := jsontree.Parse(oldText), jsontree.Parse(text)
	if len(old.Errors) > 0 || len(current.Errors) > 0 {
		return []schemadiff.Change{unsure("The schema changed, and is too large or too deep to compare.")}
	}
	return schemadiff.Compare(old.Root(), current.Root(), role)
}
