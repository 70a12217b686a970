// Package rewrite holds the changes to schemas and names that rules, refactorings and conversion share.
package rewrite

import (
	"slices"
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/tooldoc"
)

var conditionals = keyword.SetOf(keyword.If, keyword.Then, keyword.Else)

// Remove deletes a member of a schema. harmless says that it constrains nothing and holds none of the author's words.
func Remove(s *tooldoc.Schema, member jsontree.Node, harmless bool) diagnostics.Fix {
	if harmless {
		return removeFix(s, member, keepsAll)
	}
	return removeFix(s, member, widens)
}

func removeFix(s *tooldoc.Schema, member jsontree.Node, localEffect effect) diagnostics.Fix {
	return diagnostics.Fix{
		Title:  "Remove " + keyName(member),
		Safety: grade(s, localEffect, member),
		Change: func(plan *jsonedit.Plan) { plan.Remove(member) },
	}
}

// RemoveKeyword returns the ways to do without a member of a schema, best first, keeping what can be kept.
// References have the Inliner.
func RemoveKeyword(s *tooldoc.Schema, member jsontree.Node) []diagnostics.Fix {
	var fix diagnostics.Fix
	switch k := s.KeywordOf(member); k {
	case keyword.AnyOf, keyword.OneOf, keyword.AllOf:
		return RemoveCombinator(s, k)
	case keyword.Nullable:
		fix = removeNullable(s)
	case keyword.Dialect:
		fix = removeDialect(s, member)
	case keyword.AdditionalProperties:
		fix = removeAdditionalProperties(s, member)
	case keyword.Const:
		fix = constToEnum(s, member)
	case keyword.PrefixItems:
		fix = removePrefixItems(s, member)
	case keyword.If, keyword.Then, keyword.Else:
		fix = MoveToDescription(s, membersOf(s, conditionals)...)
	case keyword.DynamicRef, keyword.RecursiveRef:
		fix = removeFix(s, member, loses)
		fix.Title += " (the value becomes free-form)"
	case keyword.ID, keyword.Anchor, keyword.DynamicAnchor, keyword.RecursiveAnchor, keyword.Vocabulary:
		fix = removeIdentifier(s, member)
	default:
		fix = MoveToDescription(s, member)
	}
	return []diagnostics.Fix{fix}
}

func removeAdditionalProperties(s *tooldoc.Schema, member jsontree.Node) diagnostics.Fix {
	if !member.HasChildren() {
		fix := Remove(s, member, member.IsTrue() || member.Is(jsontree.Object))
		if member.IsFalse() {
			fix.Title += " (allows extra keys)"
		}
		return fix
	}
	fix := MoveToDescription(s, member)
	fix.Title = "Remove additionalProperties (moves its schema into the description)"
	if dropsParameters(s, member) {
		fix.Title = "Remove additionalProperties (the parameters of its values become mere text)"
		fix.Dilemma = mapOfObjects
	}
	return fix
}

func removePrefixItems(s *tooldoc.Schema, member jsontree.Node) diagnostics.Fix {
	items := s.Get(keyword.Items)
	hasOtherItems := items.HasChildren() && !jsontree.Equal(items, member.First())
	if !IsUniformTuple(s) || hasOtherItems {
		return MoveToDescription(s, member)
	}
	return diagnostics.Fix{Title: "Replace prefixItems with items", Safety: grade(s, rewords, member, items), Change: func(plan *jsonedit.Plan) {
		plan.Remove(member)
		plan.Set(s.Node, "items", jsonedit.Copy(member.First()))
	}}
}

// IsUniformTuple reports whether an array can hold only its prefixItems, and those are all the same.
func IsUniformTuple(s *tooldoc.Schema) bool {
	prefix, limit := slices.Collect(s.Get(keyword.PrefixItems).Elements()), s.Get(keyword.MaxItems)
	endsWithPrefix := limit.Is(jsontree.Number) && limit.Float() <= float64(len(prefix))
	return len(prefix) > 0 && endsWithPrefix && AllEqual(prefix)
}

// removeIdentifier deletes a keyword such as $id or $anchor, on which only references can depend.
func removeIdentifier(s *tooldoc.Schema, member jsontree.Node) diagnostics.Fix {
	isPlainPointer := func(ref tooldoc.Ref) bool {
		isPointer := ref.Node.Str() == "#" || strings.HasPrefix(ref.Node.Str(), "#/")
		return isPointer && ref.To != nil
	}
	if all(s.Tool.Refs, isPlainPointer) && !s.Tool.HasDynamicRef() {
		return removeFix(s, member, rewords)
	}
	fix := removeFix(s, member, loses)
	fix.Title += " (may break a reference)"
	return fix
}
