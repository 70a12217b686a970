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

// constantsOf returns the values of a schema's const or enum.
func constantsOf(schema jsontree.Node) []jsontree.Node {
	if constant := schema.Get("const"); constant.Exists() {
		return []jsontree.Node{constant}
	}
	return slices.Collect(schema.Get("enum").Elements())
}

// isConstant reports whether a schema accepts exactly the values that it lists.
func isConstant(s *tooldoc.Schema) bool {
	constraints := s.Keywords &^ (keyword.Annotations | keyword.SetOf(keyword.Type))
	isOnlyConst := constraints == keyword.SetOf(keyword.Const) && !ignoresConst(s.Tool)
	onlyLists := isOnlyConst || constraints == keyword.SetOf(keyword.Enum)
	values := constantsOf(s.Node)
	fitsType := !s.Has(keyword.Type) || all(values, s.Types.Accepts)
	return onlyLists && len(values) > 0 && fitsType
}

// constants is what several constant schemas say together.
type constants struct {
	values []jsontree.Node
	// sharedType is absent unless all have the same.
	sharedType jsontree.Node
	// meanings is a note that ties each description to its values, or "".
	meanings string
}

func mergeConstants(schemas []*tooldoc.Schema) (merged constants) {
	var meanings []string
	for _, s := range schemas {
		values := constantsOf(s.Node)
		merged.values = append(merged.values, values...)
		if meaning := s.Get(keyword.Description).Or(s.Get(keyword.Title)).Str(); meaning != "" {
			meanings = append(meanings, withRemark(formatValues(values), meaning))
		}
	}
	if all(schemas, func(s *tooldoc.Schema) bool { return s.Types == schemas[0].Types }) {
		merged.sharedType = schemas[0].Get(keyword.Type).If(jsontree.String)
	}
	if meanings != nil {
		merged.meanings = note(keyword.Enum, strings.Join(meanings, ", "))
	}
	return merged
}

func formatValues(values []jsontree.Node) string {
	return strings.Join(mapEach(values, jsonedit.Compact), " | ")
}

func (u union) toEnum() diagnostics.Fix {
	host, merged := u.host, mergeConstants(u.branches)
	values := distinct(merged.values)
	localEffect := keepsAll
	isAnnotated := func(branch *tooldoc.Schema) bool { return branch.HasAny(keyword.Annotations) }
	if host.IsRoot() || slices.ContainsFunc(u.branches, isAnnotated) {
		localEffect = rewords
	}
	if host.KeywordOf(u.member) == keyword.OneOf && len(values) < len(merged.values) {
		localEffect = widens // a value in two branches was invalid
	}
	if !takesNotes(host) {
		localEffect = loses
	}
	return diagnostics.Fix{Title: "Replace " + u.member.Key() + " with enum", Safety: grade(host, localEffect, u.member), Change: func(plan *jsonedit.Plan) {
		if merged.sharedType.Exists() && !host.Has(keyword.Type) {
			plan.InsertAfter(u.member, jsonedit.Copy(merged.sharedType))
		}
		plan.InsertAfter(u.member, arrayOf(values).Named("enum"))
		plan.Remove(u.member)
		addNote(plan, host, merged.meanings)
	}}
}

func constToEnum(s *tooldoc.Schema, member jsontree.Node) diagnostics.Fix {
	isRefusedInEnum := slices.ContainsFunc(keyword.TypeOf(member).Names(), func(name string) bool {
		return s.Tool.Profile.Listing(provider.EnumMember, name).Exists()
	})
	if isRefusedInEnum || s.Has(keyword.Enum) {
		return MoveToDescription(s, member)
	}
	localEffect := keepsAll
	if ignoresConst(s.Tool) {
		localEffect = narrows
	} else if s.IsRoot() {
		localEffect = rewords // a target may refuse enum there
	}
	return diagnostics.Fix{Title: "Replace const with enum", Safety: grade(s, localEffect), Change: func(plan *jsonedit.Plan) {
		plan.Rename(member, "enum")
		plan.Replace(member, jsonedit.Array(jsonedit.Copy(member)))
	}}
}
