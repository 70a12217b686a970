package rewrite

import (
	"slices"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
)

// AllowsNull reports whether a schema allows null beside something else, in any of the three spellings.
func AllowsNull(s *tooldoc.Schema) bool {
	if s.Types&keyword.Null != 0 && s.Types != keyword.Null || s.Get(keyword.Nullable).IsTrue() {
		return true
	}
	for branch := range s.AllChildren() {
		if (branch.Via == keyword.AnyOf || branch.Via == keyword.OneOf) && isNullBranch(branch) {
			return true
		}
	}
	return false
}

// mustAllBeRequired reports whether a target refuses optional parameters, as OpenAI's strict mode does.
func mustAllBeRequired(s *tooldoc.Schema) bool {
	return s.Tool.Profile.Knows(provider.OptionalProperty)
}

func optionalSuffix(s *tooldoc.Schema) string {
	if s.IsProperty() && !mustAllBeRequired(s) {
		return " and make the parameter optional"
	}
	return ""
}

// optionalInsteadOfNull lets the model leave out a value that it could send as null.
func optionalInsteadOfNull(plan *jsonedit.Plan, s *tooldoc.Schema) {
	plan.Remove(s.Get(keyword.Default).If(jsontree.Null))
	if values := s.Get(keyword.Enum); values.Len() > 1 {
		for value := range values.Elements() {
			plan.Remove(value.If(jsontree.Null))
		}
	}
	if !mustAllBeRequired(s) {
		MakeOptional(plan, s)
	}
	if s.Tool.Extra("input_examples").Exists() {
		for _, mention := range s.Mentions() {
			plan.Remove(mention.If(jsontree.Null))
		}
	}
}

// RemoveNullable deletes OpenAPI's nullable.
func RemoveNullable(s *tooldoc.Schema) diagnostics.Fix {
	member := s.Get(keyword.Nullable)
	if !member.IsTrue() {
		return Remove(s, member, member.IsFalse())
	}
	return diagnostics.Fix{Title: "Remove nullable" + optionalSuffix(s), Safety: diagnostics.Unsafe, Change: func(plan *jsonedit.Plan) {
		plan.Remove(member)
		optionalInsteadOfNull(plan, s)
	}}
}

// UseOneType returns the ways to turn a list of types into one.
func UseOneType(s *tooldoc.Schema) (fixes []diagnostics.Fix) {
	list := s.Get(keyword.Type)
	meant := func(name jsontree.Node) keyword.Types { return keyword.TypeMeant(name.Str()) }
	for _, name := range stringsFirst(slices.Collect(list.Elements()), meant) {
		kept := meant(name)
		if kept == 0 || kept == keyword.Null && s.Types != keyword.Null || len(fixes) == maxChoices {
			continue
		}
		title, dropsNull := "Use the type "+kept.Names()[0], s.Types&^kept&keyword.Null != 0
		if s.Types&^(kept|keyword.Null) != 0 {
			title = "Allow only the type " + kept.Names()[0]
		}
		if dropsNull {
			title += optionalSuffix(s)
		}
		fixes = append(fixes, diagnostics.Fix{Title: title, Safety: grade(s, list.Len() == 1), Change: func(plan *jsonedit.Plan) {
			plan.Replace(list, jsonedit.Copy(name))
			if dropsNull {
				optionalInsteadOfNull(plan, s)
			}
		}})
	}
	return fixes
}

// AllowNull makes a schema accept null, in a spelling that the tool's targets take.
func AllowNull(plan *jsonedit.Plan, s *tooldoc.Schema) {
	profile, declared, null := s.Tool.Profile, s.Get(keyword.Type), jsonedit.String("null")
	nullBranch := jsonedit.Object(null.Named("type"))
	takesTypeList := !profile.On(provider.TypeList).Exists() &&
		(!s.Has(keyword.Enum) || !profile.Listing(provider.EnumType, "type-list").Exists())
	switch {
	case AllowsNull(s) && !s.Has(keyword.Nullable), s.Types == keyword.Null, s.Keywords&^inert == 0:
	case s.Get(keyword.AnyOf).Is(jsontree.Array) && standsAlone(s, keyword.AnyOf):
		plan.Append(s.Get(keyword.AnyOf), nullBranch)
	case s.Types != 0 && takesTypeList && !s.HasAny(keyword.InPlace|1<<keyword.Ref|1<<keyword.Const):
		if declared.Is(jsontree.Array) {
			plan.Append(declared, null)
		} else {
			plan.Replace(declared, jsonedit.Array(jsonedit.Copy(declared), null))
		}
		if values := s.Get(keyword.Enum).If(jsontree.Array); !holdsNull(values) {
			plan.Append(values, jsonedit.Raw("null"))
		}
	default:
		var constraints []jsonedit.Value
		for _, member := range s.Members(^inert) {
			constraints = append(constraints, jsonedit.Copy(member))
			plan.Remove(member)
		}
		plan.Prepend(s.Node, jsonedit.Array(jsonedit.Object(constraints...), nullBranch).Named("anyOf"))
	}
}

func holdsNull(list jsontree.Node) bool {
	for value := range list.Elements() {
		if value.Is(jsontree.Null) {
			return true
		}
	}
	return false
}
