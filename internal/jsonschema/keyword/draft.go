package keyword

import (
	"strings"

	"tooldef/internal/jsontree"
)

// Draft is a version of JSON Schema.
type Draft uint8

// The drafts, oldest first.
const (
	// CustomDraft is somebody's own meta-schema, under which any keyword may mean anything.
	CustomDraft Draft = iota
	// OtherDraft is draft 3, or json-schema.org's address without a version.
	OtherDraft
	Draft4
	Draft6
	Draft7
	Draft2019
	Draft2020
)

// DraftOf returns the draft that a root schema declares. With no $schema it is 2020-12.
func DraftOf(root jsontree.Node) Draft {
	declared := root.Get(Dialect.String())
	if !declared.Exists() {
		return Draft2020
	}
	if !strings.Contains(declared.Str(), "json-schema.org/") {
		return CustomDraft
	}
	for i, mark := range []string{"draft-04", "draft-06", "draft-07", "2019-09", "2020-12"} {
		if strings.Contains(declared.Str(), mark) {
			return Draft4 + Draft(i)
		}
	}
	return OtherDraft
}

// Since returns the first draft in which the keyword constrains a value.
func (k Keyword) Since() Draft {
	switch k {
	case Const, Contains, PropertyNames:
		return Draft6
	case If, Then, Else:
		return Draft7
	case DependentRequired, DependentSchemas, MinContains, MaxContains:
		return Draft2019
	case PrefixItems:
		return Draft2020
	default:
		return OtherDraft
	}
}
