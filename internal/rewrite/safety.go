package rewrite

import (
	"slices"

	"tooldef/diagnostics"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/tooldoc"
)

// effect is what a rewrite does to the one schema that it changes, whatever that means for the tool. Greater is worse.
type effect uint8

const (
	keepsAll effect = iota // the same values are valid, and all the author's words stay
	rewords                // the same values are valid, but an annotation moves or goes, or a definition is copied
	widens                 // more values may be valid
	narrows                // fewer values may be valid
	loses                  // a parameter, a branch or a description goes
)

// The constructs that a bulk run leaves, and why.
var (
	realUnion      = diagnostics.Dilemma{Noun: "union", Why: "one plain schema would refuse valid calls or lose a branch"}
	meaningfulNull = diagnostics.Dilemma{Noun: "nullable value", Why: "null is documented, or the value cannot be left out"}
	mapOfObjects   = diagnostics.Dilemma{Noun: "map", Why: "the values have parameters of their own"}
	recursion      = diagnostics.Dilemma{Noun: "recursive reference", Why: "inlining would never end"}
)

var (
	// nonConstraining keywords constrain no value.
	nonConstraining = keyword.Annotations | keyword.Containers | keyword.SetOf(keyword.Dialect, keyword.ID)
	unevaluated     = keyword.SetOf(keyword.UnevaluatedItems, keyword.UnevaluatedProperties)
	// evaluating keywords decide what is left for the unevaluated ones.
	evaluating = keyword.InPlace |
		keyword.SetOf(keyword.Ref, keyword.AdditionalProperties, keyword.PatternProperties, keyword.PrefixItems, keyword.Contains)
	anchors = keyword.SetOf(keyword.Anchor, keyword.DynamicAnchor, keyword.RecursiveAnchor)
)

// grade judges a rewrite that removes or moves some members of a schema, by what it does to the whole tool.
func grade(s *tooldoc.Schema, localEffect effect, members ...jsontree.Node) diagnostics.Safety {
	tool := s.Tool
	isPointedInto := slices.ContainsFunc(members, tool.HasRefInto)
	changesUnevaluated := tool.Uses&unevaluated != 0 &&
		slices.ContainsFunc(members, func(member jsontree.Node) bool { return evaluating.Has(s.KeywordOf(member)) })
	// In such a tool, one part may depend on how a distant part is written.
	hasDistantLinks := tool.Uses&(unevaluated|anchors) != 0 || tool.HasDynamicRef() || tool.HasHiddenRef
	switch {
	case localEffect == loses, isPointedInto: // a bulk run waits for that reference to be inlined
		return diagnostics.Manual
	case changesUnevaluated, localEffect >= widens && isUnderNegation(s):
		return diagnostics.Manual
	case localEffect == narrows:
		return diagnostics.IfRefused
	}
	return diagnostics.SafeIf(localEffect == keepsAll && !hasDistantLinks)
}

// isUnderNegation reports whether matching the schema can make a call invalid, so that widening it may refuse one.
// That is so under not and if, and under oneOf, where a value must not match two branches.
func isUnderNegation(s *tooldoc.Schema) bool {
	if s.Tool.Uses&keyword.SetOf(keyword.Not, keyword.If, keyword.OneOf, keyword.MaxContains) == 0 {
		return false
	}
	seen := map[*tooldoc.Schema]bool{}
	for queue := []*tooldoc.Schema{s}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		if seen[at] {
			continue
		}
		seen[at] = true
		isCounted := at.Via == keyword.Contains && at.Parent().Has(keyword.MaxContains)
		if isCounted || at.Via == keyword.Not || at.Via == keyword.If || at.Via == keyword.OneOf {
			return true
		}
		if !at.IsRoot() && !at.IsDefinition() {
			queue = append(queue, at.Parent())
		}
		for _, ref := range refsTo(at) {
			queue = append(queue, ref.From)
		}
	}
	return false
}

// refsTo returns the references that point at the schema itself, not at something in it.
func refsTo(s *tooldoc.Schema) []*tooldoc.Ref {
	refs := s.Tool.RefsInto(s.Node) // in the order of their targets, so its own come first
	if end := slices.IndexFunc(refs, func(ref *tooldoc.Ref) bool { return ref.To != s }); end >= 0 {
		return refs[:end]
	}
	return refs
}

// constraintsBeside returns the schema's keywords that constrain the value, other than k.
func constraintsBeside(s *tooldoc.Schema, k keyword.Keyword) keyword.Set {
	return s.Keywords &^ (nonConstraining | keyword.SetOf(k))
}

// usesAny reports whether the schema, or one in it, has one of the keywords.
func usesAny(s *tooldoc.Schema, keywords keyword.Set) bool {
	return slices.ContainsFunc(s.Subtree(), func(inner tooldoc.Schema) bool { return inner.HasAny(keywords) })
}
