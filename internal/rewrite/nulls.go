package rewrite

import (
	"cmp"
	"slices"
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
)

// AllowsNull reports whether a schema allows null beside something else, in any of the three spellings.
func AllowsNull(s *tooldoc.Schema) bool {
	if s.Types == keyword.Null {
		return false
	}
	return listsNull(s) || s.Get(keyword.Nullable).IsTrue()
}

// listsNull reports whether null is one of the schema's types or branches.
func listsNull(s *tooldoc.Schema) bool {
	for branch := range s.AllChildren() {
		if isAlternative(branch) && isNullBranch(branch) {
			return true
		}
	}
	return s.Types&keyword.Null != 0
}

func isAlternative(s *tooldoc.Schema) bool { return s.Via == keyword.AnyOf || s.Via == keyword.OneOf }

func isNullBranch(s *tooldoc.Schema) bool { return s.Types == keyword.Null }

// mustAllBeRequired reports whether a target refuses optional parameters, as OpenAI's strict mode does.
func mustAllBeRequired(s *tooldoc.Schema) bool {
	return s.Tool.Profile.Knows(provider.OptionalProperty)
}

// alsoDroppingNull completes a fix that takes null out of a schema: the model is to leave the value out instead.
func alsoDroppingNull(s *tooldoc.Schema, fix diagnostics.Fix) diagnostics.Fix {
	becomesOptional := s.RequiredBy().Exists() && !mustAllBeRequired(s)
	if becomesOptional {
		fix.Title += " and make the parameter optional"
	}
	fix.Title += " (null is no longer valid)"
	fix.Safety = max(fix.Safety, grade(s, widens))
	if !isOptional(s) || mustAllBeRequired(s) || documentsNull(s) {
		fix.Safety, fix.Dilemma = diagnostics.Manual, cmp.Or(fix.Dilemma, meaningfulNull)
	}
	change := fix.Change
	fix.Change = func(plan *jsonedit.Plan) {
		change(plan)
		removeNullValues(plan, s)
		if becomesOptional {
			MakeOptional(plan, s)
		}
	}
	return fix
}

// isOptional reports whether the schema describes a parameter that every call may leave out, and nothing else.
func isOptional(s *tooldoc.Schema) bool {
	if !s.IsProperty() || s.RequiredBy().Exists() || len(refsTo(s)) > 0 {
		return false
	}
	object := s.Parent()
	peers := appliedWith(object)
	for _, ref := range refsTo(object.Host()) {
		peers = append(peers, appliedWith(ref.From)...)
	}
	mayRequire := func(other *tooldoc.Schema) bool {
		hasDependencies := other.HasAny(keyword.SetOf(keyword.DependentRequired, keyword.Dependencies))
		listsIt := other != object && other.Get(keyword.Required).Lists(s.Node.Key())
		return hasDependencies || listsIt
	}
	return all(peers, func(peer *tooldoc.Schema) bool { return !mayRequire(peer) && !mayRequire(peer.Resolved()) })
}

// appliedWith returns the schemas that may apply to a value together with this one. Its alternatives do not.
func appliedWith(s *tooldoc.Schema) []*tooldoc.Schema {
	peers := s.InPlace()
	for ; keyword.InPlace.Has(s.Via); s = s.Parent() {
		if !isAlternative(s) || s.Parent().Keywords&keyword.InPlace != keyword.SetOf(s.Via) {
			return s.Host().InPlace()
		}
		peers = append(peers, s.Parent())
	}
	return peers
}

// documentsNull reports whether the author has given null a meaning. Python's None counts too,
// unless it is the default, since leaving the parameter out then says the same.
func documentsNull(s *tooldoc.Schema) bool {
	defaultsToNull := s.Get(keyword.Default).IsNull()
	for _, peer := range s.InPlace() {
		text := joinSentences(peer.Get(keyword.Description).Str(), peer.Resolved().Get(keyword.Description).Str())
		switch {
		case isNullBranch(peer) && text != "", strings.Contains(strings.ToLower(text), "null"):
			return true
		case !defaultsToNull && slices.Contains(slices.Collect(Words(text)), "None"):
			return true
		}
	}
	for outer := s.Parent(); outer != nil; outer = outer.Parent() {
		if speaksOfPassingNull(outer.Get(keyword.Description).Str()) {
			return true
		}
	}
	return speaksOfPassingNull(s.Tool.Description.Str())
}

// speaksOfPassingNull reads the description of a tool or an object, where "null clears a field" is about every
// parameter, but "returns null" is about none.
func speaksOfPassingNull(description string) bool {
	clauses := strings.FieldsFunc(strings.ToLower(description), func(r rune) bool { return r == '.' || r == ';' || r == '\n' })
	return slices.ContainsFunc(clauses, func(clause string) bool {
		before, _, mentionsNull := strings.Cut(clause, "null")
		return mentionsNull && !strings.Contains(before, "return")
	})
}

// removeNullValues takes null out of the schema's default and enum, and out of the tool's examples.
func removeNullValues(plan *jsonedit.Plan, s *tooldoc.Schema) {
	plan.Remove(s.Get(keyword.Default).If(jsontree.Null))
	if values := s.Get(keyword.Enum); values.Len() > 1 {
		for value := range values.Elements() {
			plan.Remove(value.If(jsontree.Null))
		}
	}
	if s.Tool.Extra("input_examples").Exists() {
		for _, mention := range s.Mentions() {
			plan.Remove(mention.If(jsontree.Null))
		}
	}
}

// removeNullable deletes OpenAPI's nullable.
func removeNullable(s *tooldoc.Schema) diagnostics.Fix {
	member := s.Get(keyword.Nullable)
	if !member.IsTrue() {
		return Remove(s, member, member.IsFalse())
	}
	return alsoDroppingNull(s, Remove(s, member, false))
}

// NullableToType says what OpenAPI's nullable does in JSON Schema's own words.
func NullableToType(s *tooldoc.Schema) diagnostics.Fix {
	safety := grade(s, widens, membersOf(s, keyword.Known)...)
	return diagnostics.Fix{Title: "Replace nullable with the type null", Safety: safety, Change: func(plan *jsonedit.Plan) {
		plan.Remove(s.Get(keyword.Nullable))
		AllowNull(plan, s)
	}}
}

// AllowNull makes a schema accept null, in a spelling that the tool's targets take.
func AllowNull(plan *jsonedit.Plan, s *tooldoc.Schema) {
	declared, null := s.Get(keyword.Type), jsonedit.String("null")
	nullBranch := jsonedit.Object(null.Named("type"))
	constraints := constraintsBeside(s, keyword.Nullable)
	switch {
	case listsNull(s), constraints == 0:
	case s.Get(keyword.AnyOf).Is(jsontree.Array) && constraints == keyword.SetOf(keyword.AnyOf):
		plan.Append(s.Get(keyword.AnyOf), nullBranch)
	case takesNullInType(s):
		if declared.Is(jsontree.Array) {
			plan.Append(declared, null)
		} else {
			plan.Replace(declared, jsonedit.Array(jsonedit.Copy(declared), null))
		}
		if values := s.Get(keyword.Enum).If(jsontree.Array); !values.AnyElement(jsontree.Node.IsNull) {
			plan.Append(values, jsonedit.Raw("null"))
		}
	default:
		var moved []jsonedit.Value
		for _, member := range s.Members(constraints) {
			moved = append(moved, jsonedit.Copy(member))
			plan.Remove(member)
		}
		plan.Prepend(s.Node, jsonedit.Array(jsonedit.Object(moved...), nullBranch).Named("anyOf"))
	}
}

// takesNullInType reports whether adding null to the schema's type is enough, and suits the targets.
func takesNullInType(s *tooldoc.Schema) bool {
	profile := s.Tool.Profile
	isListRefused := profile.On(provider.TypeList).Exists()
	isListRefusedBesideEnum := s.Has(keyword.Enum) && profile.Listing(provider.EnumType, "type-list").Exists()
	mayStillRefuseNull := s.HasAny(keyword.Peers|keyword.SetOf(keyword.Const)) || s.Get(keyword.Enum).Is(jsontree.Unknown)
	return s.Types != 0 && !isListRefused && !isListRefusedBesideEnum && !mayStillRefuseNull
}
