package rewrite

import (
	"sync"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

// A tool's references are inlined only if it then has at most maxInlinedGrowth times its bytes
// plus inlinedAllowance, and its schemas nest at most maxInlinedDepth deep.
const (
	inlinedAllowance = 64 << 10
	maxInlinedGrowth = 10
	maxInlinedDepth  = 64
)

// Inliner replaces the references of one tool by what they point at. It is safe for concurrent use.
type Inliner struct {
	tool *tooldoc.Tool

	// Every reference to a target shares one fix, so what it takes to grade that fix is worked out once.
	mutex      sync.Mutex
	isBounded  bool
	expansions map[*tooldoc.Schema]expansion
	fixes      map[*tooldoc.Schema][]diagnostics.Fix
}

// expansion is the size of a schema with all its references inlined.
type expansion struct {
	bytes, depth int
	cyclic       bool
}

// NewInliner returns an inliner for a tool.
func NewInliner(tool *tooldoc.Tool) *Inliner { return &Inliner{tool: tool} }

// Fixes inlines every reference to this one's target, and drops the definition. It cuts a recursive reference instead.
// A reference that is not local, leads into a cycle or would grow too large has no fix.
func (in *Inliner) Fixes(ref *tooldoc.Ref) []diagnostics.Fix {
	if ref.To == nil {
		return nil
	}
	if ref.Recursive {
		return []diagnostics.Fix{cutRecursion(ref)}
	}
	in.mutex.Lock()
	defer in.mutex.Unlock()
	fixes, known := in.fixes[ref.To]
	if !known {
		if in.canInline(ref.To) {
			fixes = []diagnostics.Fix{in.inlineAll(ref.To)}
		}
		in.fixes[ref.To] = fixes
	}
	return fixes
}

// One inlines a single reference and keeps the definition while others use it.
func (in *Inliner) One(ref *tooldoc.Ref) []diagnostics.Fix {
	if ref.To == nil || ref.Recursive {
		return nil
	}
	if next := ref.To.Ref(); next != nil && next.Recursive {
		return nil // inlining an alias of itself changes nothing
	}
	fix := in.inline("Inline this reference", ref.To, []*tooldoc.Ref{ref})
	in.mutex.Lock()
	defer in.mutex.Unlock()
	if !in.canInline(ref.To) {
		fix.Safety = diagnostics.Manual // in bulk it would never end
	}
	return []diagnostics.Fix{fix}
}

func (in *Inliner) canInline(target *tooldoc.Schema) bool {
	if in.fixes == nil {
		in.fixes, in.expansions = map[*tooldoc.Schema][]diagnostics.Fix{}, map[*tooldoc.Schema]expansion{}
		root := in.tool.Root()
		whole := in.expand(root)
		in.isBounded = whole.depth <= maxInlinedDepth && whole.bytes <= inlinedAllowance+maxInlinedGrowth*contentSize(root.Node)
	}
	return in.isBounded && !in.expand(target).cyclic
}

func (in *Inliner) expand(s *tooldoc.Schema) expansion {
	const saturated = 1 << 30
	total, known := in.expansions[s]
	if known {
		return total
	}
	in.expansions[s] = expansion{cyclic: true} // met again only through an unused definition inside it
	total.bytes = ownSize(s)
	add := func(part expansion, levels int) {
		total.bytes = min(total.bytes+part.bytes, saturated)
		total.depth = max(total.depth, part.depth+levels)
		total.cyclic = total.cyclic || part.cyclic
	}
	if ref := s.Ref(); ref != nil && ref.Recursive {
		total.cyclic = true
	} else if ref != nil && ref.To != nil {
		add(in.expand(ref.To), 0)
	}
	for child := range s.AllChildren() {
		add(in.expand(child), 1)
	}
	in.expansions[s] = total
	return total
}

// contentSize counts the bytes of the keys and scalars, so that layout does not decide what is fixed.
func contentSize(node jsontree.Node) (size int) {
	for part := range node.Subtree() {
		size += len(part.Key()) + len(`"":,`)
		if !part.IsContainer() {
			size += part.Span().Len()
		}
	}
	return size
}

// ownSize is the size of a schema without the schemas in it.
func ownSize(s *tooldoc.Schema) int {
	size := contentSize(s.Node)
	for child := range s.AllChildren() {
		size -= contentSize(child.Node)
	}
	return size
}

func (in *Inliner) inlineAll(target *tooldoc.Schema) diagnostics.Fix {
	refs := refsTo(target)
	if len(refs) <= 1 {
		return in.inline("Inline the reference", target, refs)
	}
	title := "Inline the " + wording.Count(len(refs), "reference") + " to " + wording.Quote(nameOf(target))
	return in.inline(title, target, refs).Share()
}

func (in *Inliner) inline(title string, target *tooldoc.Schema, refs []*tooldoc.Ref) diagnostics.Fix {
	tool := in.tool
	dropsDefinition := target.IsDefinition() && !tool.HasHiddenRef && !tool.HasDynamicRef() &&
		len(tool.RefsInto(target.Node)) == len(refs)
	safety := diagnostics.Safe
	if makesCopies := len(refs) > 1 || !dropsDefinition; makesCopies {
		safety = diagnostics.Unsafe
		if usesAny(target, anchors) {
			safety = diagnostics.Manual // an anchor must be unique
		}
	}
	if hasOldIDs(tool) {
		safety = diagnostics.Manual
	}
	merges, worst := make([]merge, len(refs)), keepsAll
	for i, ref := range refs {
		merges[i] = newMerge(ref.From, ref.Node, target)
		localEffect := merges[i].effect()
		worst, safety = max(worst, localEffect), max(safety, grade(ref.From, localEffect, ref.Node))
	}
	switch worst {
	case loses:
		title += " (where keywords clash, those beside $ref stay)"
	case narrows:
		title += " (the keywords beside $ref then apply too)"
	default:
	}
	return diagnostics.Fix{Title: title, Safety: safety, Change: func(plan *jsonedit.Plan) {
		for _, m := range merges {
			m.change(plan)
		}
		if dropsDefinition {
			removeWithEmptyParent(plan, target.Node)
		} else {
			plan.Hold(target.Node)
		}
	}}
}

func removeWithEmptyParent(plan *jsonedit.Plan, member jsontree.Node) {
	if isOnlyMember := member.Index() == 0 && !member.Next().Exists(); isOnlyMember {
		member = member.Parent()
	}
	plan.Remove(member)
}

func nameOf(target *tooldoc.Schema) string {
	if target.IsRoot() {
		return "arguments"
	}
	return target.Path()
}

func cutRecursion(ref *tooldoc.Ref) diagnostics.Fix {
	s := ref.From
	return diagnostics.Fix{Title: "Cut the recursion (the value becomes free-form)", Safety: diagnostics.Manual, Dilemma: recursion,
		Change: func(plan *jsonedit.Plan) {
			if declared := ref.To.Get(keyword.Type); declared.Exists() && !s.Has(keyword.Type) {
				plan.InsertAfter(ref.Node, jsonedit.Copy(declared))
			}
			plan.Remove(ref.Node)
			addNote(plan, s, note(keyword.Ref, "the enclosing "+nameOf(ref.To)))
		}}
}
