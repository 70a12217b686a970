package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/rewrite"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "misplaced-keyword",
		Summary: "A keyword stands where it has no effect",
		Why: "A misplaced brace puts required inside properties, where it declares a parameter. A constraint for " +
			"another type, such as maxLength on a number, is ignored.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.WrongTypeKeyword},
		Outputs:  true,
		Consults: keyword.SetOf(keyword.Type),
		Schema:   checkMisplacedKeywords,
	})
}

func checkMisplacedKeywords(p *diagnostics.Pass, s *tooldoc.Schema) {
	for member := range s.Get(keyword.Properties).Members() {
		if !member.Is(jsontree.Object) && isStrayKeyword(member) {
			reportStrayKeyword(p, s, member)
		}
	}
	isWrongRootType := s.IsRoot() && s.Types != keyword.Object
	if s.Types == 0 || isWrongRootType {
		return
	}
	if s.Types == keyword.Array && s.Has(keyword.Properties) && !s.Has(keyword.Items) {
		reportElementsOnArray(p, s)
		return
	}
	for k := range (s.Keywords & keyword.Known).All() {
		if k.AppliesTo()&s.Types == 0 && k.Fits(s.Get(k)) {
			reportWrongType(p, s, k)
		}
	}
}

// reportWrongType leaves the fix to the author, since either the keyword or the type may be the mistake.
func reportWrongType(p *diagnostics.Pass, s *tooldoc.Schema, k keyword.Keyword) {
	member := s.Get(k)
	f := diagnostics.Finding{
		At:        diagnostics.Key(member),
		Problem:   k.String() + " does not apply to the type " + wording.List(s.Types.Names(), "or"),
		Objection: s.Tool.Profile.Listing(provider.WrongTypeKeyword, k.String()),
		Effect:    "it is ignored",
		Remedy:    "Remove it, or correct the type",
		Fixes:     removeKeyFix(member),
	}
	if names := k.AppliesTo().Names(); member.IsContainer() && len(names) == 1 && !s.IsRoot() {
		f.Fixes = joinFixes(changeTypeFix(s, names[0]), f.Fixes)
	}
	if items := s.Tool.SchemaOf(s.Get(keyword.Items)); s.Types == keyword.Array && items != nil && items.Types&k.AppliesTo() != 0 {
		f.Remedy, f.Fixes = "Move it into items", joinFixes(moveIntoItemsFix(s, member), f.Fixes)
	}
	meant := boundFor(s.Types, k.String())
	isOtherBound := meant != keyword.Unknown && meant.AppliesTo()&s.Types != 0
	if isOtherBound && !s.Has(meant) && meant.Fits(member) {
		f.Remedy, f.Fixes = didYouMean(meant.String()), joinFixes(manualOnly(renameKeyFix(member, meant.String())), f.Fixes)
	}
	p.Report(f)
}

func reportStrayKeyword(p *diagnostics.Pass, s *tooldoc.Schema, member jsontree.Node) {
	f := diagnostics.Finding{
		At:      diagnostics.Key(member),
		Problem: member.Key() + " stands inside properties",
		Effect:  "it is read as a parameter",
		Remedy:  "Move it out, beside properties",
		Fixes:   joinFixes(moveFix("Move "+member.Key()+" out of properties", member, s.Node), removeKeyFix(member)),
	}
	if !keyword.IsSchema(member) {
		f.Objection = s.Tool.Profile.On(provider.InvalidSchema)
	}
	p.Report(f)
}

func reportElementsOnArray(p *diagnostics.Pass, s *tooldoc.Schema) {
	p.Report(diagnostics.Finding{
		At:        diagnostics.Key(s.Get(keyword.Properties)),
		Problem:   "the array has properties and no items",
		Objection: s.Tool.Profile.On(provider.ArrayItems),
		Effect:    "its elements are not described",
		Remedy:    "Move them into items",
		Fixes: oneFix("Move the properties into items", diagnostics.IfRefused, func(plan *jsonedit.Plan) {
			members := []jsonedit.Value{rewrite.TypeName(s.Tool, "object").Named("type")}
			for k, member := range s.Members(keyword.Known) {
				if k.AppliesTo() == keyword.Object {
					plan.Remove(member)
					members = append(members, jsonedit.Copy(member))
				}
			}
			plan.Set(s.Node, "items", jsonedit.Object(members...))
		}),
	})
}
