package tooldoc

import (
	"slices"

	"tooldef/internal/jsonschema/keyword"
)

// MayUseAnyDefinition reports whether some reference has a target that is not known, or is not among Refs.
func (t *Tool) MayUseAnyDefinition() bool {
	return t.HasHiddenRef || t.HasUnresolvedRef() || t.HasDynamicRef()
}

// UnusedDefinitions returns, in source order, the outermost definitions that no chain of references from the root
// leads into. It returns none where that cannot be known.
func (t *Tool) UnusedDefinitions() (unused []*Schema) {
	if t.Uses&keyword.Containers == 0 || t.MayUseAnyDefinition() {
		return nil
	}
	used := make([]bool, len(t.Schemas))
	for stack := []*Schema{t.Root()}; len(stack) > 0; {
		s := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if s == nil || used[s.self] {
			continue
		}
		used[s.self] = true
		// A definition stays or goes as a whole, so a reference into it uses all of it.
		stack = append(stack, s.Parent())
		if ref := s.Ref(); ref != nil {
			stack = append(stack, ref.To)
		}
		stack = append(stack, slices.DeleteFunc(slices.Collect(s.AllChildren()), (*Schema).IsDefinition)...)
	}
	for i := range t.Schemas {
		if s := &t.Schemas[i]; !used[i] && used[s.parent] {
			unused = append(unused, s)
		}
	}
	return unused
}
