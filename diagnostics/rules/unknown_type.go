package rules

import (
	"slices"
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsonschema/validate"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/rewrite"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "unknown-type",
		Summary: "A type is not one of JSON Schema's seven",
		Why: "The types are string, integer, number, boolean, array, object and null, in lower case. Only Gemini's " +
			"parameters field also takes upper case.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.UnknownType},
		On:       keyword.SetOf(keyword.Type),
		Outputs:  true,
		Consults: keyword.SetOf(keyword.Type),
		Schema:   checkTypeNames,
	})
}

func checkTypeNames(p *diagnostics.Pass, s *tooldoc.Schema) {
	if s.HasPlainType {
		return
	}
	declared := s.Get(keyword.Type)
	if declared.Is(jsontree.String) {
		checkTypeName(p, s, declared)
	}
	for name := range declared.Elements() {
		checkTypeName(p, s, name)
	}
}

func isTypeName(t *tooldoc.Tool, name string) bool {
	if t.IsProtobuf() {
		return keyword.TypeNamed(strings.ToLower(name)) != 0 || name == "TYPE_UNSPECIFIED"
	}
	return keyword.TypeNamed(name) != 0
}

func checkTypeName(p *diagnostics.Pass, s *tooldoc.Schema, node jsontree.Node) {
	name := node.Str()
	if isTypeName(s.Tool, name) {
		return
	}
	f := diagnostics.Finding{
		At:        diagnostics.Value(node),
		Problem:   validate.Show(node) + " is not a JSON Schema type",
		Objection: s.Tool.Profile.On(provider.UnknownType),
		Effect:    "a validator refuses the schema",
		Remedy:    "Use string, integer, number, boolean, array or object",
	}
	if s.IsRoot() && !s.Tool.IsOutput {
		f.Cause = s.Get(keyword.Type) // that the root is no object is the mistake to show
	}
	if isClass := node.Written() == name; isClass {
		f.Problem, f.Effect = "the type is Python's class "+name, "the tool cannot be sent as JSON"
		f.Objection = provider.Objection{} // no request gets as far as a target
	}
	meant, added, safety := typeMeantBy(s, node)
	switch {
	case meant != 0:
		right := meant.Names()[0]
		f.Remedy = "Use " + wording.Quote(right)
		f.Fixes = oneFix("Change the type to "+right, safety, func(plan *jsonedit.Plan) {
			plan.Replace(node, rewrite.TypeName(s.Tool, right))
			for _, member := range added {
				if node.IsMember() && !s.Node.Has(member.Key()) {
					plan.InsertAfter(node, member)
				}
			}
		})
	case strings.EqualFold(name, "any") && node.IsMember():
		f.Remedy = "Name a type, or leave it out to allow any value"
		f.Fixes = removeFix("Remove the type (allows any value)", diagnostics.Unsafe, node)
	}
	p.Report(f)
}

// typeMeantBy returns the type that an unknown name stands for, or 0, with the keywords that complete it.
func typeMeantBy(s *tooldoc.Schema, name jsontree.Node) (keyword.Types, []jsonedit.Value, diagnostics.Safety) {
	if name.IsNull() {
		return keyword.Null, nil, diagnostics.Safe
	}
	if alias := keyword.TypeMeant(name.Str()); alias != 0 {
		return alias, nil, diagnostics.Safe
	}
	if guess, added := guessType(s, name.Str()); guess != 0 {
		return guess, added, diagnostics.Manual
	}
	return keyword.TypeNamed(wording.Nearest(name.Str(), slices.Values(keyword.AnyType.Names()))), nil, diagnostics.Unsafe
}

// guessType reads a format such as date or a list such as string[], and returns the keywords that complete it.
func guessType(s *tooldoc.Schema, name string) (keyword.Types, []jsonedit.Value) {
	switch format := strings.ToLower(name); format {
	case "datetime", "date-time", "timestamp":
		return keyword.String, []jsonedit.Value{jsonedit.String("date-time").Named("format")}
	case "date", "time", "uuid", "email":
		return keyword.String, []jsonedit.Value{jsonedit.String(format).Named("format")}
	case "enum", "char", "url", "uri":
		return keyword.String, nil
	}
	element, isList := strings.CutSuffix(name, "[]")
	if open := strings.IndexAny(name, "[<"); !isList && open > 0 {
		if keyword.TypeMeant(name[:open]) == keyword.Object {
			return keyword.Object, nil
		}
		element, isList = strings.TrimRight(name[open+1:], "]>"), keyword.TypeMeant(name[:open]) == keyword.Array
	}
	if !isList {
		return 0, nil
	}
	if inner := keyword.TypeMeant(element); inner != 0 {
		return keyword.Array, []jsonedit.Value{jsonedit.Object(rewrite.TypeName(s.Tool, inner.Names()[0]).Named("type")).Named("items")}
	}
	return keyword.Array, nil
}
