package tooldoc

import (
	"slices"
	"strings"

	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/wording"
)

// isBareMap reports whether a root lists parameters or sample values where a schema should be.
func isBareMap(root jsontree.Node) bool {
	if keyword.TypeMeant(root.Get("type").Str()) == keyword.Object {
		return false
	}
	hasParameter := false
	for member := range root.Members() {
		switch {
		case showsSchema(member):
			return false
		case looksLikeParameter(member):
			hasParameter = true
		}
	}
	return hasParameter
}

// showsSchema reports whether a member of the root makes sense only in a schema, even if misspelt.
func showsSchema(member jsontree.Node) bool {
	switch k := keyword.Lookup(member.Key()); {
	case k == keyword.Properties:
		return member.IsContainer() && !member.Get("type").Is(jsontree.String)
	case keyword.Combinators.Has(k):
		return member.Is(jsontree.Array)
	case k == keyword.Unknown:
		return wording.Nearest(member.Key(), slices.Values([]string{"properties"})) != ""
	default:
		return k == keyword.Ref
	}
}

// looksLikeParameter reports whether a member of the root is no keyword, or a parameter that has a keyword's name.
func looksLikeParameter(member jsontree.Node) bool {
	k := keyword.Lookup(member.Key())
	if k == keyword.Unknown {
		return !strings.HasPrefix(member.Key(), "x-") && member.Key() != "strict"
	}
	objectIsUnusual := k == keyword.Properties || !takesObject(k)
	return member.Is(jsontree.Object) && objectIsUnusual
}

func takesObject(k keyword.Keyword) bool {
	return k == keyword.Default || k.Takes() == keyword.TakesSchema || k.Takes().IsCollection()
}
