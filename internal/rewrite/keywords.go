// Package rewrite holds the changes to schemas and names that rules, refactorings and conversion share.
package rewrite

import (
	"slices"
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
)

// Remove deletes a member of a schema. harmless says that it constrains nothing and holds none of the author's words.
func Remove(s *tooldoc.Schema, member jsontree.Node, harmless bool) diagnostics.Fix {
	return diagnostics.Fix{
		Title: "Remove " + keyName(member), Safety: grade(s, harmless, member),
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
		fix = RemoveNullable(s)
	case keyword.Dialect:
		fix = Remove(s, member, s.IsRoot() && !dialectMatters(s.Tool))
		if fix.Safety != diagnostics.Safe {
			fix.Title += " (the schema is then read as draft 2020-12)"
		}
	case keyword.AdditionalProperties:
		fix = MoveToDescription(s, member)
		fix.Title, fix.Safety = "Remove additionalProperties", grade(s,
			member.IsTrue() || member.Is(jsontree.Object) && member.IsEmpty(), member)
		if member.IsFalse() {
			fix.Title += " (allows extra keys)"
		} else if member.First().Exists() {
			fix.Title += " (moves its schema into the description)"
		}
	case keyword.Const:
		fix = constToEnum(s, member)
	case keyword.If, keyword.Then, keyword.Else:
		var parts []jsontree.Node
		for _, part := range s.Members(keyword.SetOf(keyword.If, keyword.Then, keyword.Else)) {
			parts = append(parts, part)
		}
		fix = MoveToDescription(s, parts...)
	case keyword.ID, keyword.Anchor, keyword.DynamicAnchor, keyword.RecursiveAnchor, keyword.DynamicRef, keyword.RecursiveRef, keyword.Vocabulary:
		fix = Remove(s, member, false)
	default:
		fix = MoveToDescription(s, member)
		if noteFor(s, member) == "" {
			fix.Title = "Remove " + keyName(member)
		}
	}
	return []diagnostics.Fix{fix}
}

func constToEnum(s *tooldoc.Schema, member jsontree.Node) diagnostics.Fix {
	refused := slices.ContainsFunc(keyword.TypeOf(member).Names(), func(name string) bool {
		return s.Tool.Profile.Listing(provider.EnumMember, name).Exists()
	})
	if refused || s.Has(keyword.Enum) {
		return MoveToDescription(s, member)
	}
	return diagnostics.Fix{Title: "Replace const with enum", Safety: grade(s, !s.IsRoot()), Change: func(plan *jsonedit.Plan) {
		plan.Rename(member, "enum")
		plan.Replace(member, jsonedit.Array(jsonedit.Copy(member)))
	}}
}

// TypeSpelling spells a type as the tool's root spells its own: Gemini's schemas are often in upper case.
func TypeSpelling(t *tooldoc.Tool, name string) string {
	if t.IsProtobuf() && t.SchemaNode().Get("type").Str() == "OBJECT" {
		return strings.ToUpper(name)
	}
	return name
}

// TypeName is TypeSpelling as a value.
func TypeName(t *tooldoc.Tool, name string) jsonedit.Value {
	return jsonedit.String(TypeSpelling(t, name))
}

// EmptySchema is the root schema of a tool without parameters, in the form that every provider takes.
func EmptySchema() jsonedit.Value {
	return jsonedit.Object(jsonedit.String("object").Named("type"), jsonedit.Object().Named("properties"))
}
