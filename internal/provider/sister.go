package provider

import (
	"slices"
	"strings"

	"tooldef/internal/jsontree"
)

// SisterAPI is one way to recognise another API that takes a provider's tools in a form of its own.
type SisterAPI struct {
	// Name is a condition for facts. Unless HasFacts, none are known, and nothing is certain there.
	Name     string
	HasFacts bool

	// A request must fit each of these that is set.
	models    []string // globs, one of which matches its model
	keys      []string // keys that it has or, after a !, lacks
	toolTypes []string // globs, one of which matches the type of a built-in tool
	toolParts []string // JSON pointers, one of which leads to something in a built-in tool
	kind      string   // its own type
	holder    string   // the key under which it stands
}

// Request is what shows where tools go.
type Request struct {
	// Body is absent around a plain list.
	Body     jsontree.Node
	Model    string
	Builtins []jsontree.Node
}

// SisterAPIOf returns the sister API of the provider that a request goes to, or nil.
func (t Target) SisterAPIOf(request Request) *SisterAPI {
	apis := t.file().header().sisterAPIs
	for i := range apis {
		if apis[i].takes(request) {
			return &apis[i]
		}
	}
	return nil
}

func (api *SisterAPI) takes(request Request) bool {
	breaksKey := func(key string) bool {
		name, mustLack := strings.CutPrefix(key, "!")
		return request.Body.Has(name) == mustLack
	}
	hasType := func(tool jsontree.Node) bool { return matchesAny(api.toolTypes, tool.Get("type").Str()) }
	hasPart := func(tool jsontree.Node) bool {
		return slices.ContainsFunc(api.toolParts, func(pointer string) bool { return tool.Resolve(pointer).Exists() })
	}
	switch {
	case len(api.models) > 0 && !matchesAny(api.models, strings.ToLower(request.Model)),
		len(api.toolTypes) > 0 && !slices.ContainsFunc(request.Builtins, hasType),
		len(api.toolParts) > 0 && !slices.ContainsFunc(request.Builtins, hasPart),
		api.kind != "" && request.Body.Get("type").Str() != api.kind,
		api.holder != "" && request.Body.Key() != api.holder:
		return false
	}
	return !slices.ContainsFunc(api.keys, breaksKey)
}
