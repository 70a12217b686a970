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
	hasStranger := false
	for member := range root.Members() {
		switch k := keyword.Lookup(member.Key()); {
		case k == keyword.Properties && member.IsContainer() && !member.Get("type").Is(jsontree.String),
			k == keyword.Ref, keyword.Combinators.Has(k) && member.Is(jsontree.Array):
			return false
		case k == keyword.Unknown:
			if wording.Nearest(member.Key(), slices.Values([]string{"properties"})) != "" {
				return false
			}
			hasStranger = hasStranger || !strings.HasPrefix(member.Key(), "x-") && member.Key() != "strict"
		case member.Is(jsontree.Object) && (k == keyword.Properties || !takesObject(k)):
			hasStranger = true
		}
	}
	return hasStranger
}

func takesObject(k keyword.Keyword) bool {
	return k == keyword.Default || k.Takes() == keyword.TakesSchema || k.Takes().IsCollection()
}
