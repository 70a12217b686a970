package rules

import (
	"slices"
	"sync"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/rewrite"
	"tooldef/internal/shape"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "unknown-keyword",
		Summary: "A keyword is misspelt, or unknown to a provider that refuses such keys",
		Why: "JSON Schema ignores a key that it does not know, so a misspelt constraint silently does nothing. Other " +
			"extra keys are flagged only where a target refuses them.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.UnknownKeywords},
		On:       keyword.SetOf(keyword.Unknown),
		Consults: keyword.SetOf(keyword.Type, keyword.Properties),
		Schema:   checkUnknownKeywords,
	})
}

func checkUnknownKeywords(p *diagnostics.Pass, s *tooldoc.Schema) {
	var refused []diagnostics.Finding
	for _, member := range s.Members(keyword.SetOf(keyword.Unknown)) {
		name := member.Key()
		if s.Tool.IsProtobuf() {
			name = shape.CamelCase(name)
		}
		f := diagnostics.Finding{
			At:        diagnostics.Key(member),
			Problem:   wording.Quote(member.Key()) + " is not a JSON Schema keyword",
			Objection: s.Tool.Profile.OnKeyword(name),
			Effect:    "it is ignored",
		}
		switch meant := keywordMeant(s, member); {
		case f.Objection.Worst() == provider.Accepted && s.Tool.IsProtobuf():
			continue
		case meant != keyword.Unknown:
			f.Remedy, f.Fixes = didYouMean(meant.String()), correctKeywordFix(member, meant)
		case isToolKey(s, member):
			f.Problem, f.Remedy = name+" stands inside the schema, not on the tool", "Move it up beside the tool's name"
			f.Fixes = joinFixes(manualOnly(moveFix("Move "+name+" to the tool", member, s.Tool.Node)), removeKeyFix(member))
		case isStrayParameter(s, member):
			f.Problem = wording.Quote(name) + " stands outside properties"
			f.Effect = "the model does not see it as a parameter"
			f.Remedy = "Move it into properties"
			f.Fixes = oneFix(f.Remedy, diagnostics.IfRefused, func(plan *jsonedit.Plan) { moveIntoProperties(plan, s, member) })
		case f.Objection.Exists():
			f.Problem, f.Remedy = wording.Quote(member.Key())+" is not a known keyword"+f.Objection.Scope(), "Remove it"
			refused = append(refused, f)
			continue
		default:
			continue
		}
		p.Report(f)
	}
	reportRefusedKeys(p, s, refused)
}

func moveIntoProperties(plan *jsonedit.Plan, s *tooldoc.Schema, member jsontree.Node) {
	plan.Remove(member)
	if properties := s.Get(keyword.Properties); properties.Is(jsontree.Object) {
		plan.Append(properties, jsonedit.Copy(member))
	} else {
		plan.Set(s.Node, "properties", jsonedit.Object(jsonedit.Copy(member)))
	}
}

// reportRefusedKeys gives many keys one fix for all, since a description takes only one change in each round of a bulk run.
func reportRefusedKeys(p *diagnostics.Pass, s *tooldoc.Schema, findings []diagnostics.Finding) {
	const maxSeparateFixes = 10
	var moveAll fixes
	if len(findings) > maxSeparateFixes {
		moveAll = sync.OnceValue(func() []diagnostics.Fix {
			members := make([]jsontree.Node, len(findings))
			for i, f := range findings {
				members[i] = f.At.Node
			}
			fix := rewrite.MoveToDescription(s, members...)
			fix.Title = "Move the " + wording.Count(len(members), "unknown key") + " into the description"
			return []diagnostics.Fix{fix.Share()}
		})
	}
	for _, f := range findings {
		f.Fixes = removeKeywordFix(s, f.At.Node)
		if moveAll != nil {
			f.Fixes = moveAll
		}
		p.Report(f)
	}
}

func isToolKey(s *tooldoc.Schema, member jsontree.Node) bool {
	return s.IsRoot() && slices.Contains([]string{"strict", "cache_control", "input_examples", "defer_loading"}, member.Key())
}
