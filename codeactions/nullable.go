package codeactions

import (
	"slices"

	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/rewrite"
	"tooldef/internal/tooldoc"
)

// isNullable also knows an enum without a type, which allows null by listing it.
func isNullable(s *tooldoc.Schema) bool {
	values := s.Get(keyword.Enum)
	listsNull := s.Types == 0 && values.Len() > 1 && values.AnyElement(jsontree.Node.IsNull)
	return rewrite.AllowsNull(s) || listsNull
}

// forbidNull takes null out of a schema in every spelling, and keeps all else that it allows.
func forbidNull(plan *jsonedit.Plan, s *tooldoc.Schema) {
	isNullBranch := func(branch *tooldoc.Schema) bool { return branch.Types == keyword.Null }
	for _, union := range []keyword.Keyword{keyword.AnyOf, keyword.OneOf} {
		branches := slices.Collect(s.Children(union))
		others := slices.DeleteFunc(slices.Clone(branches), isNullBranch)
		if len(others) == len(branches) || len(others) == 0 {
			continue
		}
		// Strict mode takes no keyword beside a reference, so that one stays in its branch.
		wouldCrowdRef := others[0].Has(keyword.Ref) && s.Node.Len() > 1
		hasOwnType := s.HasAny(keyword.SetOf(keyword.Type, keyword.Nullable))
		canUnwrap := len(others) == 1 && !hasOwnType && !isNullable(others[0]) && !wouldCrowdRef
		if fixes := rewrite.RemoveCombinator(s, union); canUnwrap && len(fixes) > 0 {
			fixes[0].Change(plan)
			return
		}
		for _, branch := range branches {
			if isNullBranch(branch) {
				plan.Remove(branch.Node)
			} else {
				forbidNull(plan, branch)
			}
		}
	}
	forbidNullType(plan, s.Get(keyword.Type))
	plan.Remove(s.Get(keyword.Nullable))
	plan.Remove(s.Get(keyword.Default).If(jsontree.Null))
	for value := range s.Get(keyword.Enum).Elements() {
		plan.Remove(value.If(jsontree.Null))
	}
}

func forbidNullType(plan *jsonedit.Plan, list jsontree.Node) {
	var kept []jsonedit.Value
	for name := range list.Elements() {
		if keyword.TypeMeant(name.Str()) != keyword.Null && !name.IsNull() {
			kept = append(kept, jsonedit.Copy(name))
		}
	}
	if len(kept) == 1 {
		plan.Replace(list, kept[0])
	} else if len(kept) > 1 && len(kept) < list.Len() {
		plan.Replace(list, jsonedit.Array(kept...))
	}
}
