package rules

import (
	"slices"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsontree"
	"tooldef/internal/tooldoc"
)

// Findings on $defs and definitions, and their removal.

// reportDefinitions reports $defs or definitions, unless the findings on the references into it say enough.
func reportDefinitions(p *diagnostics.Pass, s *tooldoc.Schema, container jsontree.Node, f diagnostics.Finding) {
	f.At, f.Remedy = diagnostics.Key(container), "No parameter uses it, so remove it"
	switch {
	case s.Tool.HasRefInto(container) && !isWhollyUnused(s, container):
		return
	case container.IsEmpty():
		f.Fixes = removeFix("Remove "+container.Key(), diagnostics.Safe, container)
	case s.Tool.MayUseAnyDefinition():
		f.Remedy = "Inline what is used of it, and then remove it"
		f.Fixes = removeFix("Remove "+container.Key()+" (may break a reference)", diagnostics.Manual, container)
	default:
		f.Fixes = oneFix("Remove "+container.Key(), diagnostics.Unsafe, func(plan *jsonedit.Plan) {
			plan.Remove(container)
			if s.Tool.HasRefInto(container) { // from unused definitions, perhaps in another container
				removeDefinitions(plan, s.Tool.UnusedDefinitions())
			}
		})
	}
	p.Report(f)
}

// isWhollyUnused looks only at the root's containers, to stay linear in the size of the tool.
func isWhollyUnused(s *tooldoc.Schema, container jsontree.Node) bool {
	if !s.IsRoot() {
		return false
	}
	inside := slices.DeleteFunc(s.Tool.UnusedDefinitions(), func(definition *tooldoc.Schema) bool { return definition.Node.Parent() != container })
	return len(inside) == container.Len()
}

// removeDefinitions also removes each container that would be left empty.
func removeDefinitions(plan *jsonedit.Plan, definitions []*tooldoc.Schema) {
	remaining := map[jsontree.Node]int{}
	for _, definition := range definitions {
		container := definition.Node.Parent()
		if _, isCounted := remaining[container]; !isCounted {
			remaining[container] = container.Len()
		}
		remaining[container]--
		plan.Remove(definition.Node)
		if remaining[container] == 0 {
			plan.Remove(container)
		}
	}
}
