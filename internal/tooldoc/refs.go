package tooldoc

import (
	"sort"
	"strings"

	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsonschema/reference"
	"tooldef/internal/jsontree"
)

// Ref is one $ref of a tool.
type Ref struct {
	From   *Schema
	Node   jsontree.Node // the $ref member
	Status reference.Status
	// Target is absent unless the reference is Resolved. To is nil if the target is not in a schema's place.
	Target jsontree.Node
	To     *Schema
	// Recursive marks the references that close a cycle: without them, every reference could be inlined.
	Recursive bool
}

// Ref returns the schema's $ref, or nil.
func (s *Schema) Ref() *Ref {
	if refs := s.RefsInside(); len(refs) > 0 && refs[0].From == s {
		return &refs[0]
	}
	return nil
}

// RefsInside returns the references of the schema and of all the schemas in it.
func (s *Schema) RefsInside() []Ref {
	refs := s.Tool.Refs
	from := func(index int32) int {
		return sort.Search(len(refs), func(i int) bool { return refs[i].From.self >= index })
	}
	return refs[from(s.self):from(s.after)]
}

// RefsInto returns the references that point at the node or at something in it.
func (t *Tool) RefsInto(node jsontree.Node) []*Ref {
	first := sort.Search(len(t.byTarget), func(i int) bool { return t.byTarget[i].Target.ID() >= node.ID() })
	rest := t.byTarget[first:]
	return rest[:sort.Search(len(rest), func(i int) bool { return !node.Contains(rest[i].Target) })]
}

// HasRefInto reports whether a reference points at the node or at something in it.
func (t *Tool) HasRefInto(node jsontree.Node) bool { return len(t.RefsInto(node)) > 0 }

// HasDynamicRef reports whether the tool has a reference whose target depends on the way to it.
func (t *Tool) HasDynamicRef() bool {
	return t.Uses&keyword.SetOf(keyword.DynamicRef, keyword.RecursiveRef) != 0
}

// HasUnresolvedRef reports whether some reference has a target that is not known.
func (t *Tool) HasUnresolvedRef() bool { return len(t.byTarget) < len(t.Refs) }

// Resolved follows the schema's references to the schema that says something, or as far as they lead.
func (s *Schema) Resolved() *Schema {
	for range jsontree.MaxDepth {
		ref := s.Ref()
		if ref == nil || ref.To == nil {
			break
		}
		if leadsInCircles := ref.Recursive && ref.To.Has(keyword.Ref); leadsInCircles {
			break
		}
		s = ref.To
	}
	return s
}

func (t *Tool) resolveRefs() {
	resolver := reference.Resolver{Root: t.Root().Node}
	for i := range t.Schemas {
		from := &t.Schemas[i]
		if node := from.Get(keyword.Ref); node.Is(jsontree.String) {
			target, status := resolver.Resolve(node.Str())
			t.Refs = append(t.Refs, Ref{From: from, Node: node, Status: status, Target: target, To: t.SchemaOf(target)})
			// Under a root $id, what looks like another document may be this one by a relative name.
			mayBeLocal := status == reference.External && t.Root().Has(keyword.ID)
			leavesSchemas := target.Exists() && t.SchemaOf(target) == nil
			t.HasHiddenRef = t.HasHiddenRef || mayBeLocal || leavesSchemas
		}
	}
	for i := range t.Refs {
		if t.Refs[i].Target.Exists() {
			t.byTarget = append(t.byTarget, &t.Refs[i])
		}
	}
	sort.SliceStable(t.byTarget, func(a, b int) bool { return t.byTarget[a].Target.ID() < t.byTarget[b].Target.ID() })
	t.markRecursion()
}

// markRecursion searches depth first from the root, and marks each reference back to a schema still open.
func (t *Tool) markRecursion() {
	const unseen, open, done = 0, 1, 2
	states := make([]uint8, len(t.Schemas))
	var visit func(s *Schema, lastFollowed *Ref)
	visit = func(s *Schema, lastFollowed *Ref) {
		if states[s.self] == open {
			lastFollowed.Recursive = true
		}
		if states[s.self] != unseen {
			return
		}
		states[s.self] = open
		if ref := s.Ref(); ref != nil && ref.To != nil {
			ref.Recursive = ref.Target.Contains(ref.Node)
			if !ref.Recursive {
				visit(ref.To, ref)
			}
		}
		for child := range s.AllChildren() {
			if !child.IsDefinition() {
				visit(child, lastFollowed)
			}
		}
		states[s.self] = done
	}
	for i := range t.Schemas {
		visit(&t.Schemas[i], nil)
	}
}

// hidesRef looks for a nested $id, draft-04's id, and pointers under keys that are not walked, such as discriminator.
func (s *Schema) hidesRef() bool {
	if s.Get(keyword.Ref).Is(jsontree.Unknown) {
		return true
	}
	if !s.HasAny(keyword.SetOf(keyword.ID, keyword.Unknown, keyword.AdditionalItems)) {
		return false
	}
	if hasID := s.Has(keyword.ID) || s.Node.Get("id").Is(jsontree.String); hasID && !s.IsRoot() {
		return true
	}
	for _, member := range s.Members(keyword.SetOf(keyword.Unknown, keyword.AdditionalItems)) {
		for node := range member.Subtree() {
			if node.Key() == "$ref" || strings.HasPrefix(node.Str(), "#/") {
				return true
			}
		}
	}
	return false
}
