package tooldoc

import (
	"slices"

	"tooldef/internal/jsontree"
	"tooldef/internal/shape"
)

// A list that a search has found may also hold entries that the app completes, or uses for other things.

// isCheckedAsTool reports whether an entry of the list is enough like a tool.
func (d *Document) isCheckedAsTool(t *Tool) bool {
	switch {
	case !d.IsSearched, t.Kind == Builtin, t.declarations.Exists():
		return true
	case t.Kind == Malformed:
		return false
	case isForStreaming(t):
		return definesTool(*t)
	case d.IsFound:
		return isEvidentTool(t)
	}
	return t.NameNode.Exists() || !t.Entry.HasUnknown()
}

// isEvidentTool is the higher bar for a file that nobody claimed.
func isEvidentTool(t *Tool) bool {
	switch {
	case !t.NameNode.Exists():
		return hasMisspeltName(t)
	case t.IsWrapped(), t.IsDeclared(), t.SchemaMember.Is(jsontree.Unknown), definesTool(*t):
		return true
	case t.SchemaMember.Exists():
		return !t.HasExtras
	}
	return hasMisspeltSchemaKey(t)
}

// hasMisspeltName leaves out a key such as tool_name, which an app may well have chosen.
func hasMisspeltName(t *Tool) bool {
	standIn := StandIn(t.Node, "name")
	return standIn.Is(jsontree.String) && isNear(standIn.Key(), "name") && isObjectSchema(unwrappedSchema(t))
}

func hasMisspeltSchemaKey(t *Tool) bool {
	return slices.ContainsFunc(shape.All, func(s *shape.Shape) bool { return StandIn(t.Node, s.SchemaKey).Exists() })
}
