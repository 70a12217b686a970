package rewrite

import (
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/tooldoc"
)

// MakeOptional takes a parameter out of its parent's required list.
func MakeOptional(plan *jsonedit.Plan, property *tooldoc.Schema) {
	if entry := property.RequiredBy(); entry.Exists() && property.Parent().RequiresDeclared {
		plan.Remove(entry)
	} else if entry.Exists() {
		unrequire(plan, property.Parent(), entry.Str()) // the list may repeat it
	}
}

func unrequire(plan *jsonedit.Plan, object *tooldoc.Schema, name string) {
	for entry := range object.Get(keyword.Required).Elements() {
		if entry.Str() == name {
			plan.Remove(entry)
		}
	}
}

// MakeRequired adds names to an object's required list, and creates the list if there is none.
func MakeRequired(plan *jsonedit.Plan, object *tooldoc.Schema, names ...string) {
	list := object.Get(keyword.Required)
	switch {
	case list.Is(jsontree.Array):
		listed := list.Lookup()
		for _, name := range names {
			if !listed.Has(name) {
				plan.Append(list, jsonedit.String(name))
			}
		}
	case object.Node.Has("required"):
		plan.Set(object.Node, "required", jsonedit.Strings(names...))
	default:
		plan.InsertAfter(object.Get(keyword.Properties), jsonedit.Strings(names...).Named("required"))
	}
}
