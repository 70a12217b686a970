package rewrite

import (
	"slices"
	"strconv"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

// maxChoices keeps the menu for a long union short.
const maxChoices = 6

// discriminatorKey is OpenAPI's note on which parameter tells the branches of a union apart.
const discriminatorKey = "discriminator"

// union is a schema's anyOf or oneOf, with the branches that a rewrite is to keep.
type union struct {
	host     *tooldoc.Schema
	member   jsontree.Node
	branches []*tooldoc.Schema
}

// RemoveCombinator returns the ways to do without a schema's anyOf, oneOf or allOf, best first.
func RemoveCombinator(s *tooldoc.Schema, k keyword.Keyword) []diagnostics.Fix {
	member, branches := s.Get(k), slices.Collect(s.Children(k))
	if len(branches) == 0 || len(branches) != member.Len() {
		return nil
	}
	if k == keyword.AllOf {
		return removeAllOf(s, member, branches)
	}
	u := union{host: s, member: member, branches: branches}
	if possible := slices.DeleteFunc(slices.Clone(branches), matchesNothing); len(possible) > 0 {
		u.branches = possible
	}
	fixes := u.removeFixes()
	if k == keyword.OneOf && fixes[0].Safety > diagnostics.Unsafe && u.blocksOtherFixes() {
		return slices.Insert(fixes, 0, OneOfToAnyOf(s))
	}
	return fixes
}

func removeAllOf(s *tooldoc.Schema, member jsontree.Node, branches []*tooldoc.Schema) []diagnostics.Fix {
	title := "Merge the branches of allOf"
	if len(branches) == 1 {
		title = "Unwrap the single branch of allOf"
	}
	merged := newMerge(s, member, branches...).fix(title)
	if merged.Safety == diagnostics.Manual && s.Has(keyword.Properties) {
		return []diagnostics.Fix{MoveToDescription(s, member), merged}
	}
	return []diagnostics.Fix{merged}
}

// matchesNothing knows {"not": {}}, which is how Zod writes undefined.
func matchesNothing(s *tooldoc.Schema) bool {
	return s.Keywords == keyword.SetOf(keyword.Not) && s.Get(keyword.Not).IsEmpty()
}

func (u union) removeFixes() []diagnostics.Fix {
	notNull := u
	notNull.branches = slices.DeleteFunc(slices.Clone(u.branches), isNullBranch)
	if len(notNull.branches) == len(u.branches) || len(notNull.branches) == 0 {
		return u.plainSchemas("Unwrap the single branch of " + u.member.Key())
	}
	fixes := notNull.plainSchemas("Drop the null branch")
	for i, fix := range fixes {
		fixes[i] = alsoDroppingNull(u.host, fix)
	}
	return fixes
}

// plainSchemas returns at least one way to write the branches as one schema, best first.
func (u union) plainSchemas(titleIfSingle string) (fixes []diagnostics.Fix) {
	host := u.host
	switch {
	case len(u.branches) == 1:
		return []diagnostics.Fix{newMerge(host, u.member, u.branches...).fix(titleIfSingle)}
	case all(u.branches, isConstant) && !host.HasAny(keyword.SetOf(keyword.Enum, keyword.Const)):
		return []diagnostics.Fix{u.toEnum()}
	case u.isOfObjects():
		fixes = append(fixes, u.toOneObject())
	case host.IsRoot() || host.Has(keyword.Properties):
		return []diagnostics.Fix{MoveToDescription(host, u.member)}
	}
	for _, branch := range u.branches[:min(len(u.branches), maxChoices)] {
		fixes = append(fixes, u.keepOnly(branch))
	}
	return fixes
}

func (u union) keepOnly(branch *tooldoc.Schema) diagnostics.Fix {
	signature := wording.Printable(wording.Shorten(branch.Signature(), 40))
	return diagnostics.Fix{
		Title:   "Keep only branch " + strconv.Itoa(branch.Node.Index()+1) + " (" + signature + "), drop the others",
		Safety:  diagnostics.Manual,
		Dilemma: realUnion,
		Change:  newMerge(u.host, u.member, branch).change,
	}
}

// blocksOtherFixes reports whether a branch has a keyword that a bulk run may remove inside anyOf, but not inside oneOf.
func (u union) blocksOtherFixes() bool {
	blocked := keyword.Combinators |
		keyword.SetOf(keyword.AdditionalProperties, keyword.PropertyNames, keyword.Pattern, keyword.Nullable, keyword.Ref)
	canBecomeAnyOf := !u.host.IsRoot() && !u.host.Has(keyword.AnyOf)
	return canBecomeAnyOf && slices.ContainsFunc(u.branches, func(branch *tooldoc.Schema) bool { return usesAny(branch, blocked) })
}

// OneOfToAnyOf lets a value match several branches. A discriminator goes too, if the branches' constants say the same.
func OneOfToAnyOf(s *tooldoc.Schema) diagnostics.Fix {
	member, discriminator := s.Get(keyword.OneOf), s.Node.Get(discriminatorKey)
	isTagged := func(branch *tooldoc.Schema) bool {
		tag := branch.Resolved().Get(keyword.Properties).Get(discriminator.Get("propertyName").Str())
		return constantsOf(tag) != nil
	}
	return diagnostics.Fix{
		Title:  "Change oneOf to anyOf (a value may then match several branches)",
		Safety: grade(s, widens, member),
		Change: func(plan *jsonedit.Plan) {
			plan.Rename(member, "anyOf")
			if all(slices.Collect(s.Children(keyword.OneOf)), isTagged) {
				plan.Remove(discriminator)
			}
		},
	}
}

// IsolateUnion moves the constraints that stand beside anyOf into each of its branches.
func IsolateUnion(s *tooldoc.Schema) []diagnostics.Fix {
	branches := slices.Collect(s.Children(keyword.AnyOf))
	if s.Has(keyword.Properties) || !all(branches, func(branch *tooldoc.Schema) bool { return branch.Node.Is(jsontree.Object) }) {
		return RemoveCombinator(s, keyword.AnyOf)
	}
	siblings := membersOf(s, constraintsBeside(s, keyword.AnyOf)&keyword.Known)
	branchesFor := func(sibling jsontree.Node) []*tooldoc.Schema {
		return slices.DeleteFunc(slices.Clone(branches), func(branch *tooldoc.Schema) bool { return !acceptsConstraint(branch, sibling) })
	}
	title, localEffect := "Move the keywords beside anyOf into its branches", widens
	for _, sibling := range siblings {
		holdsSchemas := sibling.Is(jsontree.Object) || s.KeywordOf(sibling).Takes().IsCollection()
		isLost := holdsSchemas && len(branchesFor(sibling)) == 0
		if isLost || conditionals.Has(s.KeywordOf(sibling)) {
			localEffect = loses
		}
	}
	if localEffect == loses {
		title += " (where keywords clash, the branch's stay)"
	}
	return []diagnostics.Fix{{Title: title, Safety: grade(s, localEffect, siblings...), Change: func(plan *jsonedit.Plan) {
		for _, sibling := range siblings {
			plan.Remove(sibling)
			for _, branch := range branchesFor(sibling) {
				plan.Append(branch.Node, jsonedit.Copy(sibling))
			}
		}
	}}}
}

// acceptsConstraint reports whether a branch has room and use for a constraint of its host.
func acceptsConstraint(branch *tooldoc.Schema, constraint jsontree.Node) bool {
	applies := branch.Types == 0 || branch.Types&keyword.Lookup(constraint.Key()).AppliesTo() != 0
	return applies && !branch.Node.Has(constraint.Key()) && !branch.Has(keyword.Ref) && !isNullBranch(branch)
}
