package rules

import (
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/rewrite"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "unsupported-enum",
		Summary: "An enum has values or a type that a target does not support",
		Why: "Gemini's parameters field takes only strings, on the type string. Anthropic's strict mode takes only " +
			"scalars, and no list of types beside them. OpenAI's takes no line break or double quote in a value.",
		Severity:    diagnostics.Warning,
		Checks:      []provider.Check{provider.EnumMember, provider.EnumType},
		OnlyIfKnown: true,
		Outputs:     true,
		On:          keyword.SetOf(keyword.Enum),
		Schema:      checkEnumSupport,
	})
}

func checkEnumSupport(p *diagnostics.Pass, s *tooldoc.Schema) {
	profile, list := s.Tool.Profile, s.Get(keyword.Enum)
	var types keyword.Types
	for value := range list.Elements() {
		types |= keyword.TypeOf(value)
	}
	f := diagnostics.Finding{At: diagnostics.Key(list), Remedy: "List the values in the description", Fixes: keywordRemoval(s, list)}
	for _, name := range types.Names() {
		if objection := profile.Listing(provider.EnumMember, name); objection.Worst() > f.Objection.Worst() {
			f.Problem, f.Objection = "the enum holds a value of type "+name+objection.Scope(), objection
		}
	}
	for value := range list.Elements() {
		if objection := profile.Listing(provider.EnumMember, "empty-string"); value.Raw() == `""` && objection.Exists() {
			p.Report(diagnostics.Finding{
				At:        diagnostics.Value(value),
				Problem:   "the enum holds an empty string" + objection.Scope(),
				Objection: objection,
				Remedy:    "Remove it, and make the parameter optional",
				Fixes:     removal("Remove the value", diagnostics.Manual, value),
			})
		}
	}
	checkEnumCharacters(p, s, list)
	declared := s.Get(keyword.Type)
	switch {
	case f.Objection.Exists():
	case declared.Len() > 1 && declared.Is(jsontree.Array):
		f.At = diagnostics.Value(declared)
		f.Objection = profile.Listing(provider.EnumType, "type-list")
		f.Problem = "an enum stands beside a list of types" + f.Objection.Scope()
		f.Remedy = "Remove the type: the enum says it all"
		f.Fixes = func() []diagnostics.Fix {
			return []diagnostics.Fix{rewrite.Remove(s, declared, types&^s.Types.Widened() == 0 && !profile.Outside(provider.Untyped, "enum").Exists())}
		}
	case s.Types&^keyword.Null != keyword.String && s.Types != 0:
		f.Objection = profile.Listing(provider.EnumType, "non-string")
		f.Problem = "an enum stands on a type other than string" + f.Objection.Scope()
	}
	if f.Objection.Exists() {
		p.Report(f)
	}
}

var refusedInEnums = [...]struct{ kind, character string }{{"line-break", "\n"}, {"double-quote", `"`}}

func checkEnumCharacters(p *diagnostics.Pass, s *tooldoc.Schema, list jsontree.Node) {
	for _, refused := range refusedInEnums {
		objection := s.Tool.Profile.Listing(provider.EnumMember, refused.kind)
		if !objection.Exists() {
			continue
		}
		for value := range list.Elements() {
			if strings.Contains(value.Str(), refused.character) {
				p.Report(diagnostics.Finding{
					At:        diagnostics.Value(value),
					Problem:   "an enum value holds a " + strings.ReplaceAll(refused.kind, "-", " ") + objection.Scope(),
					Objection: objection,
					Remedy:    "Reword the value",
				})
			}
		}
	}
}
