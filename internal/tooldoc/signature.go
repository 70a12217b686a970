package tooldoc

import (
	"slices"
	"strings"

	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
)

// A signature names at most this many values, branches and parameters in all, so references cannot blow it up.
const signatureBudget = 60

// Signature writes the schema as a type: "open" | "closed", string[], {city: string, zip?: string}.
// It holds the user's text unescaped.
func (s *Schema) Signature() string {
	w := signatureWriter{budget: signatureBudget}
	return w.write(s)
}

// Parameters writes each parameter of the schema as a function's: limit?: integer.
func (s *Schema) Parameters() []string {
	w := signatureWriter{budget: signatureBudget}
	return w.parameters(s.Resolved())
}

type signatureWriter struct{ budget int }

// add appends a part, or one ellipsis when the budget is spent.
func (w *signatureWriter) add(parts []string, part func() string) []string {
	w.budget--
	if w.budget >= 0 {
		return append(parts, part())
	}
	if len(parts) == 0 || parts[len(parts)-1] != "…" {
		return append(parts, "…")
	}
	return parts
}

func (w *signatureWriter) parameters(s *Schema) (parts []string) {
	for property := range s.Children(keyword.Properties) {
		parts = w.add(parts, func() string {
			if property.RequiredBy().Exists() {
				return property.Node.Key() + ": " + w.write(property)
			}
			return property.Node.Key() + "?: " + w.write(property)
		})
	}
	if hasUnreadParameters(s) && !slices.Contains(parts, "…") {
		parts = append(parts, "…")
	}
	return parts
}

// hasUnreadParameters reports whether code that cannot be evaluated may declare more parameters than the schema shows.
func hasUnreadParameters(s *Schema) bool {
	properties := s.Get(keyword.Properties)
	if !properties.Exists() {
		return s.Node.IsPartial()
	}
	isUnknown := func(node jsontree.Node) bool { return node.Is(jsontree.Unknown) }
	return isUnknown(properties) || properties.IsPartial() || properties.AnyChild(isUnknown)
}

func (w *signatureWriter) write(s *Schema) string {
	var parts []string
	ref := s.Ref()
	canFollow := ref != nil && ref.To != nil && !ref.Recursive
	switch {
	case s.Node.IsFalse():
		return "never"
	case ref != nil && !canFollow:
		return ref.Node.Str()[strings.LastIndexByte(ref.Node.Str(), '/')+1:]
	case ref != nil:
		parts = w.add(parts, func() string { return w.write(ref.To) })
	case s.Has(keyword.Const):
		return jsonedit.Compact(s.Get(keyword.Const))
	case s.Has(keyword.Enum):
		for value := range s.Get(keyword.Enum).Elements() {
			parts = w.add(parts, func() string { return jsonedit.Compact(value) })
		}
	case s.HasAny(keyword.Combinators) && !s.Has(keyword.Properties):
		for k := range (s.Keywords & keyword.Combinators).All() {
			for branch := range s.Children(k) {
				parts = w.add(parts, func() string { return w.write(branch) })
			}
		}
		if s.Has(keyword.AllOf) {
			return strings.Join(parts, " & ")
		}
	default:
		parts = w.types(s)
	}
	if parts == nil {
		return "any"
	}
	return strings.Join(parts, " | ")
}

func (w *signatureWriter) types(s *Schema) []string {
	types := s.Types
	if s.IsObject() {
		types |= keyword.Object
	}
	if types != 0 && s.Get(keyword.Nullable).IsTrue() {
		types |= keyword.Null
	}
	names := types.Names()
	for i, name := range names {
		if name == "object" && s.Get(keyword.Properties).HasChildren() {
			names[i] = "{" + strings.Join(w.parameters(s), ", ") + "}"
		}
		if items := s.Tool.SchemaOf(s.Get(keyword.Items)); name == "array" && items != nil {
			names[i] = w.write(items)
			if strings.ContainsAny(names[i], "|&") && !items.IsObject() {
				names[i] = "(" + names[i] + ")"
			}
			names[i] += "[]"
		}
	}
	return names
}
