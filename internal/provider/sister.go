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
	toolTypes []string // globs, one of which matches the type of one of its tools
	kind      string   // its own type
	holder    string   // the key under which it stands
}

// SisterAPIOf returns the sister API of the provider that a request goes to, or nil.
func (t Target) SisterAPIOf(request jsontree.Node, model string) *SisterAPI {
	apis := t.file().header().sisterAPIs
	for i := range apis {
		if request.Exists() && apis[i].takes(request, model) {
			return &apis[i]
		}
	}
	return nil
}

func (api *SisterAPI) takes(request jsontree.Node, model string) bool {
	breaksKey := func(key string) bool {
		name, mustLack := strings.CutPrefix(key, "!")
		return request.Has(name) == mustLack
	}
	switch {
	case len(api.models) > 0 && !matchesAny(api.models, strings.ToLower(model)),
		len(api.toolTypes) > 0 && !hasToolOfType(request, api.toolTypes),
		api.kind != "" && request.Get("type").Str() != api.kind,
		api.holder != "" && request.Key() != api.holder:
		return false
	}
	return !slices.ContainsFunc(api.keys, breaksKey)
}

func hasToolOfType(request jsontree.Node, globs []string) bool {
	for tool := range request.Get("tools").Elements() {
		if matchesAny(globs, tool.Get("type").Str()) {
			return true
		}
	}
	return false
}
