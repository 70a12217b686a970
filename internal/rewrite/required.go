package rewrite

import (
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/tooldoc"
)

// MakeOptional takes a parameter out of its parent's required list.
func MakeOptional(plan *jsonedit.Plan, property *tooldoc.Schema) {
	listed := property.RequiredBy()
	plan.Remove(listed)
	if !listed.Exists() || property.Parent().RequiresDeclared {
		return // a sound list names it once, and searching it for each parameter would take quadratic time
	}
	for entry := range listed.Parent().Elements() {
		if entry != listed && entry.Str() == listed.Str() {
			plan.Remove(entry)
		}
	}
}

// MakeRequired adds names to an object's required list, and creates the list if there is none.
func MakeRequired(plan *jsonedit.Plan, object *tooldoc.Schema, names ...string) {
	list := object.Get(keyword.Required)
	switch {
	case list.Is(jsontree.Array):
		for _, name := range names {
			if !list.Lists(name) {
				plan.Append(list, jsonedit.String(name))
			}
		}
	case object.Node.Has("required"):
		plan.Set(object.Node, "required", jsonedit.Strings(names...))
	default:
		plan.InsertAfter(object.Get(keyword.Properties), jsonedit.Strings(names...).Named("required"))
	}
}
