package rules

import (
	"slices"
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsontree"
	"tooldef/internal/keyword"
	"tooldef/internal/provider"
	"tooldef/internal/text"
	"tooldef/internal/tooldoc"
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
		Schema:   checkUnknownKeywords,
	})
}

func checkUnknownKeywords(p *diagnostics.Pass, s *tooldoc.Schema) {
	for _, member := range s.Members(keyword.SetOf(keyword.Unknown)) {
		name := member.Key()
		if s.Tool.IsProtobuf() {
			name = tooldoc.CamelCase(name)
		}
		f := diagnostics.Finding{At: diagnostics.Key(member), Problem: text.Quote(member.Key()) + " is not a JSON Schema keyword", Objection: s.Tool.Profile.OnKeyword(name), Effect: "it is ignored"}
		switch meant := keywordMeant(s, member); {
		case f.Objection.Worst() == provider.Accepted && s.Tool.IsProtobuf():
			continue
		case meant != keyword.Unknown:
			f.Remedy, f.Fixes = didYouMean(meant.String()), respelling(member, meant.String())
		case isToolKey(s, member):
			f.Problem, f.Remedy = name+" stands inside the schema, not on the tool", "Move it up beside the tool's name"
			f.Fixes = either(byHand(either(move("Move "+name+" to the tool", member, s.Tool.Node))), removalOfKey(member))
		case isStrayParameter(s, member):
			f.Problem, f.Effect, f.Remedy = text.Quote(name)+" stands outside properties", "the model does not see it as a parameter", "Move it into properties"
			f.Fixes = oneFix(f.Remedy, diagnostics.Unsafe, func(plan *jsonedit.Plan) {
				if plan.Remove(member); s.Get(keyword.Properties).Is(jsontree.Object) {
					plan.Append(s.Get(keyword.Properties), jsonedit.Copy(member))
				} else {
					plan.Set(s.Node, "properties", jsonedit.Object(jsonedit.Copy(member)))
				}
			})
		case f.Objection.Exists():
			f.Problem, f.Remedy, f.Fixes = text.Quote(member.Key())+" is not a known keyword"+mode(s.Tool), "Remove it", keywordRemoval(s, member)
		default:
			continue
		}
		p.Report(f)
	}
}

// keywordMeant returns the keyword that an unknown member is a slip for, or Unknown.
func keywordMeant(s *tooldoc.Schema, member jsontree.Node) keyword.Keyword {
	var meant keyword.Keyword
	switch key := member.Key(); key {
	case "example", "comment", "id", "schema", "ref", "defs", "note", "when":
		return keyword.Unknown // other vocabularies have these
	case "desc":
		meant = keyword.Description
	case "typ":
		meant = keyword.Type
	case "props":
		meant = keyword.Properties
	case "choices", "options":
		meant = keyword.Enum
	case "min", "max":
		meant = boundFor(s.Types, key)
	default:
		meant = keyword.Lookup(text.Nearest(key, keyword.Names()))
	}
	if s.Has(meant) || !meant.Fits(member) || isStrayParameter(s, member) && meant.Takes() != keyword.TakesSchema && meant.Takes() != keyword.TakesSchemaMap {
		return keyword.Unknown
	}
	return meant
}

func boundFor(types keyword.Types, end string) keyword.Keyword {
	switch {
	case types&keyword.String != 0:
		return keyword.Lookup(end + "Length")
	case types&keyword.Array != 0:
		return keyword.Lookup(end + "Items")
	}
	return keyword.Lookup(end + "imum")
}

func isToolKey(s *tooldoc.Schema, member jsontree.Node) bool {
	return s.IsRoot() && slices.Contains([]string{"strict", "cache_control", "input_examples", "defer_loading"}, member.Key())
}

func isStrayParameter(s *tooldoc.Schema, member jsontree.Node) bool {
	return s.IsObject() && keyword.TypeMeant(member.Get("type").Str()) != 0 && !strings.HasPrefix(member.Key(), "x-") && !s.Get(keyword.Properties).Has(member.Key())
}
