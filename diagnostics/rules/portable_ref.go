package rules

import (
	"slices"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/rewrite"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "portable-ref",
		Summary: "A schema has $ref, $dynamicRef, $defs or definitions",
		Why: "Gemini's parameters field refuses them, and some clients drop $defs and leave the references dangling. " +
			"Anthropic takes them. A definition that is in use is part of the findings on its references.",
		Severity: diagnostics.Warning,
		Group:    diagnostics.Portable,
		Tool:     checkPortableRefs,
		On:       keyword.SetOf(keyword.Defs, keyword.Definitions, keyword.DynamicRef),
		Schema:   checkPortableDefinitions,
	})
}

func checkPortableRefs(p *diagnostics.Pass, t *tooldoc.Tool) {
	if len(t.Refs) == 0 {
		return
	}
	inliner := rewrite.NewInliner(t)
	for i := range t.Refs {
		ref, remedy := &t.Refs[i], "Inline what it points at"
		if ref.Recursive {
			remedy = "It is recursive, so flatten the structure"
		}
		p.Report(diagnostics.Finding{
			At:      diagnostics.Key(ref.Node),
			Problem: notPortable(keyword.Ref),
			Effect:  geminiRefuses,
			Remedy:  remedy,
			Fixes:   func() []diagnostics.Fix { return inliner.Fixes(ref) },
		})
	}
}

func checkPortableDefinitions(p *diagnostics.Pass, s *tooldoc.Schema) {
	if s.Has(keyword.DynamicRef) {
		reportForbidden(p, s, keyword.DynamicRef, geminiRefuses, "Write the schema in place")
	}
	for k, container := range s.Members(keyword.Containers) {
		reportContainer(p, s, container, diagnostics.Finding{Problem: notPortable(k), Effect: geminiRefuses})
	}
}

// reportContainer reports $defs or definitions, unless the findings on the references into it say enough.
func reportContainer(p *diagnostics.Pass, s *tooldoc.Schema, container jsontree.Node, f diagnostics.Finding) {
	f.At, f.Remedy = diagnostics.Key(container), "No parameter uses it, so remove it"
	switch {
	case s.Tool.HasRefInto(container) && !isUnused(s, container):
		return
	case container.IsEmpty():
		f.Fixes = removal("Remove "+container.Key(), diagnostics.Safe, container)
	case s.Tool.MayUseAnyDefinition():
		f.Remedy = "Inline what is used of it, and then remove it"
		f.Fixes = removal("Remove "+container.Key()+" (may break a reference)", diagnostics.Manual, container)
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

// isUnused looks only at the root's containers, to stay linear in the size of the tool.
func isUnused(s *tooldoc.Schema, container jsontree.Node) bool {
	if !s.IsRoot() {
		return false
	}
	inside := slices.DeleteFunc(s.Tool.UnusedDefinitions(), func(definition *tooldoc.Schema) bool { return definition.Node.Parent() != container })
	return len(inside) == container.Len()
}
