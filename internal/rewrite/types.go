package rewrite

import (
	"slices"
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

// UseOneType returns the ways to turn a list of types into one.
func UseOneType(s *tooldoc.Schema) (fixes []diagnostics.Fix) {
	names := slices.Collect(s.Get(keyword.Type).Elements())
	wanted := s.Types &^ keyword.Null
	if wanted == 0 {
		wanted = s.Types
	}
	isUnderstood := all(names, func(name jsontree.Node) bool { return name.IsNull() || keyword.TypeMeant(name.Str()) != 0 })
	for _, name := range distinct(names) {
		kept := keyword.TypeMeant(name.Str())
		if kept&wanted == 0 {
			continue
		}
		if isUnderstood && wanted&^kept.Widened() == 0 {
			return []diagnostics.Fix{alsoDroppingNullType(s, kept, useType(s, name))}
		}
		fixes = append(fixes, alsoDroppingNullType(s, kept, allowOnlyType(s, name)))
	}
	return fixes
}

// alsoDroppingNullType completes a fix that keeps one type of a list, if null was another of them.
func alsoDroppingNullType(s *tooldoc.Schema, kept keyword.Types, fix diagnostics.Fix) diagnostics.Fix {
	if s.Types&keyword.Null != 0 && kept != keyword.Null {
		return alsoDroppingNull(s, fix)
	}
	return fix
}

// useType replaces the list by a type that covers all its others.
func useType(s *tooldoc.Schema, name jsontree.Node) diagnostics.Fix {
	return diagnostics.Fix{
		Title:  "Use the type " + keyword.TypeMeant(name.Str()).Names()[0],
		Safety: grade(s, keepsAll),
		Change: func(plan *jsonedit.Plan) { plan.Replace(name.Parent(), jsonedit.Copy(name)) },
	}
}

// allowOnlyType picks one type, and takes along the keywords that were for the others.
func allowOnlyType(s *tooldoc.Schema, name jsontree.Node) diagnostics.Fix {
	kept := keyword.TypeMeant(name.Str())
	var inapplicable keyword.Set
	for k := range (s.Keywords & keyword.Known).All() {
		if k.AppliesTo()&kept == 0 {
			inapplicable |= keyword.SetOf(k)
		}
	}
	title := "Allow only the type " + kept.Names()[0]
	if inapplicable != 0 {
		title += " (drops " + wording.List(inapplicable.Names(), "and") + ")"
	}
	return diagnostics.Fix{Title: title, Safety: diagnostics.Manual, Dilemma: realUnion, Change: func(plan *jsonedit.Plan) {
		plan.Replace(name.Parent(), jsonedit.Copy(name))
		for _, member := range s.Members(inapplicable) {
			plan.Remove(member)
		}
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
