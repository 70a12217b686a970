package rewrite

import (
	"slices"
	"strconv"
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

// maxChoices keeps the menu for a long union short.
const maxChoices = 6

// RemoveCombinator returns the ways to do without a schema's anyOf, oneOf or allOf, best first.
func RemoveCombinator(s *tooldoc.Schema, k keyword.Keyword) []diagnostics.Fix {
	member, branches := s.Get(k), slices.Collect(s.Children(k))
	if len(branches) == 0 || len(branches) != member.Len() {
		return nil
	}
	whole := absorption{host: s, replaced: member, sources: branches}
	switch {
	case len(branches) == 1:
		return []diagnostics.Fix{whole.fix("Unwrap the single branch of " + k.String())}
	case k == keyword.AllOf:
		return []diagnostics.Fix{whole.fix("Merge the branches of allOf")}
	}
	whole.sources = slices.DeleteFunc(slices.Clone(branches), isNullBranch)
	if len(whole.sources) == len(branches) {
		return removeUnion(whole)
	}
	fixes := []diagnostics.Fix{{Title: "Drop the null branch", Safety: grade(s, false, member), Change: whole.change}}
	if len(whole.sources) > 1 {
		fixes = removeUnion(whole)
	}
	for i, fix := range fixes {
		fixes[i].Title, fixes[i].Safety = fix.Title+optionalSuffix(s), max(fix.Safety, diagnostics.Unsafe)
		fixes[i].Change = func(plan *jsonedit.Plan) {
			fix.Change(plan)
			optionalInsteadOfNull(plan, s)
		}
	}
	return fixes
}

func removeUnion(whole absorption) (fixes []diagnostics.Fix) {
	s, member, branches := whole.host, whole.replaced, whole.sources
	switch {
	case all(branches, isConstant) && !s.HasAny(keyword.SetOf(keyword.Enum, keyword.Const)):
		return []diagnostics.Fix{constantsToEnum(s, member, branches)}
	case all(branches, declaresParameters), s.Has(keyword.Properties) && slices.ContainsFunc(branches, declaresParameters):
		whole.alternatives = true
		fixes = append(fixes, whole.fix("Merge the branches into one object (allows any mix of their parameters)"))
	case s.IsRoot() || s.Has(keyword.Properties):
		return []diagnostics.Fix{MoveToDescription(s, member)}
	}
	branches = stringsFirst(branches, func(b *tooldoc.Schema) keyword.Types { return b.Types })
	for _, branch := range branches[:min(len(branches), maxChoices)] {
		kept := absorption{host: s, replaced: member, sources: []*tooldoc.Schema{branch}}
		title := "Keep only branch " + strconv.Itoa(branch.Node.Index()+1) + " (" + wording.Printable(wording.Shorten(branch.Signature(), 40)) + ")"
		fixes = append(fixes, diagnostics.Fix{Title: title, Safety: grade(s, false, member), Change: kept.change})
	}
	return fixes
}

// stringsFirst orders alternatives for a bulk run, which keeps the first: a string can still spell the others.
func stringsFirst[T any](alternatives []T, typesOf func(T) keyword.Types) []T {
	isString := func(alternative T) int { return int(typesOf(alternative) & keyword.String) }
	return slices.SortedStableFunc(slices.Values(alternatives), func(a, b T) int { return isString(b) - isString(a) })
}

func (a absorption) fix(title string) diagnostics.Fix {
	equivalent := a.isEquivalent()
	if !equivalent && !a.alternatives {
		title += " (where keywords clash, the first stays)"
	}
	return diagnostics.Fix{Title: title, Safety: grade(a.host, equivalent, a.replaced), Change: a.change}
}

func all(branches []*tooldoc.Schema, holds func(*tooldoc.Schema) bool) bool {
	return !slices.ContainsFunc(branches, func(branch *tooldoc.Schema) bool { return !holds(branch) })
}

func declaresParameters(s *tooldoc.Schema) bool { return s.Resolved().Has(keyword.Properties) }

func isNullBranch(s *tooldoc.Schema) bool { return s.Types == keyword.Null }

func isConstant(s *tooldoc.Schema) bool {
	constraints := s.Keywords &^ (keyword.Annotations | 1<<keyword.Type)
	values := constantsOf(s.Node)
	return (constraints == 1<<keyword.Const || constraints == 1<<keyword.Enum) && values != nil &&
		(!s.Has(keyword.Type) || !slices.ContainsFunc(values, func(value jsontree.Node) bool { return !s.Types.Accepts(value) }))
}

func constantsToEnum(s *tooldoc.Schema, member jsontree.Node, branches []*tooldoc.Schema) diagnostics.Fix {
	var values []jsontree.Node
	var meanings []string
	isAnnotated, sharedType := false, branches[0].Get(keyword.Type).If(jsontree.String)
	for _, branch := range branches {
		values = append(values, constantsOf(branch.Node)...)
		isAnnotated = isAnnotated || branch.HasAny(keyword.Annotations)
		if meaning := branch.Get(keyword.Description).Or(branch.Get(keyword.Title)).Str(); meaning != "" {
			meanings = append(meanings, branch.Signature()+" ("+strings.TrimSuffix(meaning, ".")+")")
		}
		if branch.Types != branches[0].Types {
			sharedType = jsontree.Node{}
		}
	}
	unique := distinct(values)
	equivalent := !isAnnotated && (s.KeywordOf(member) == keyword.AnyOf || len(unique) == len(values))
	return diagnostics.Fix{Title: "Replace " + member.Key() + " with enum", Safety: grade(s, equivalent && !s.IsRoot(), member),
		Change: func(plan *jsonedit.Plan) {
			if sharedType.Exists() && !s.Has(keyword.Type) {
				plan.InsertAfter(member, jsonedit.Copy(sharedType))
			}
			plan.InsertAfter(member, copies(unique).Named("enum"))
			plan.Remove(member)
			if meanings != nil {
				addNote(plan, s, note(keyword.Enum, strings.Join(meanings, ", ")))
			}
		}}
}

// IsolateUnion moves the constraints that stand beside anyOf into each of its branches.
func IsolateUnion(s *tooldoc.Schema) []diagnostics.Fix {
	branches := slices.Collect(s.Children(keyword.AnyOf))
	if s.Has(keyword.Properties) || !all(branches, func(b *tooldoc.Schema) bool { return b.Node.Is(jsontree.Object) }) {
		return RemoveCombinator(s, keyword.AnyOf)
	}
	var siblings []jsontree.Node
	for _, sibling := range s.Members(keyword.Known &^ (inert | 1<<keyword.AnyOf)) {
		siblings = append(siblings, sibling)
	}
	return []diagnostics.Fix{{Title: "Move the keywords beside anyOf into its branches", Safety: grade(s, false, siblings...), Change: func(plan *jsonedit.Plan) {
		for _, sibling := range siblings {
			plan.Remove(sibling)
			for _, branch := range branches {
				appliesTo := s.KeywordOf(sibling).AppliesTo()
				if !branch.Node.Has(sibling.Key()) && !branch.Has(keyword.Ref) && !isNullBranch(branch) &&
					(branch.Types == 0 || branch.Types&appliesTo != 0) {
					plan.Append(branch.Node, jsonedit.Copy(sibling))
				}
			}
		}
	}}}
}
