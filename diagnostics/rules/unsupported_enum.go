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
	profile, list, declared := s.Tool.Profile, s.Get(keyword.Enum), s.Get(keyword.Type)
	checkEnumStrings(p, s, list)
	var listed keyword.Types
	for value := range list.Elements() {
		listed |= keyword.TypeOf(value)
	}
	f := diagnostics.Finding{At: diagnostics.Key(list), Remedy: "List the values in the description", Fixes: removeKeywordFix(s, list)}
	switch name, objection := leastSupportedType(profile, listed); {
	case objection.Exists():
		f.Problem, f.Objection = "the enum holds a value of type "+name, objection
	case declared.Is(jsontree.Array) && declared.Len() > 1:
		f.Problem, f.Objection = "an enum stands beside a list of types", profile.Listing(provider.EnumType, "type-list")
		f.At, f.Remedy = diagnostics.Value(declared), "Remove the type: the enum says it all"
		f.Fixes = func() []diagnostics.Fix {
			allowsEveryValue := listed&^s.Types.Widened() == 0
			isTypeDemanded := profile.Outside(provider.Untyped, "enum").Exists()
			return []diagnostics.Fix{rewrite.Remove(s, declared, allowsEveryValue && !isTypeDemanded)}
		}
	case s.Types != 0 && s.Types&^keyword.Null != keyword.String:
		f.Problem, f.Objection = "an enum stands on a type other than string", profile.Listing(provider.EnumType, "non-string")
	}
	if f.Objection.Exists() {
		f.Problem += f.Objection.Scope()
		p.Report(f)
	}
}

// leastSupportedType returns the type whose values meet the worst objection in an enum.
func leastSupportedType(profile *provider.Profile, types keyword.Types) (name string, worst provider.Objection) {
	for _, each := range types.Names() {
		if objection := profile.Listing(provider.EnumMember, each); objection.Worst() > worst.Worst() {
			name, worst = each, objection
		}
	}
	return name, worst
}

func checkEnumStrings(p *diagnostics.Pass, s *tooldoc.Schema, list jsontree.Node) {
	report := func(value jsontree.Node, kind, problem, remedy string, fix fixes) {
		if objection := s.Tool.Profile.Listing(provider.EnumMember, kind); objection.Exists() {
			p.Report(diagnostics.Finding{
				At:        diagnostics.Value(value),
				Problem:   problem + objection.Scope(),
				Objection: objection,
				Remedy:    remedy,
				Fixes:     fix,
			})
		}
	}
	for value := range list.Elements() {
		if value.Raw() == `""` {
			report(value, "empty-string", "the enum holds an empty string", "Remove it, and make the parameter optional",
				removeFix("Remove the value", diagnostics.Manual, value))
		}
		if strings.Contains(value.Str(), "\n") {
			report(value, "line-break", "an enum value holds a line break", "Reword the value", nil)
		}
		if strings.Contains(value.Str(), `"`) {
			report(value, "double-quote", "an enum value holds a double quote", "Reword the value", nil)
		}
	}
}
