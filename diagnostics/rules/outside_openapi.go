package rules

import (
	"slices"
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "outside-openapi",
		Summary: "Gemini takes a schema as JSON Schema, but not in its parameters field",
		Why: "For tools in another shape the target gemini means parametersJsonSchema, which Google's SDK and the AI SDK send. " +
			"Some clients still fill parameters, which takes only a subset of OpenAPI. The target gemini-openapi checks for those.",
		Severity: diagnostics.Info,
		Tool:     checkOutsideOpenAPI,
	})
}

func checkOutsideOpenAPI(p *diagnostics.Pass, t *tooldoc.Tool) {
	doc := p.Doc
	isAskedFor := len(doc.Options.Targets) > 0 && slices.Contains(doc.Targets, provider.Gemini)
	if !isAskedFor || t.Shape.Protobuf || slices.Contains(doc.Targets, provider.GeminiOpenAPI) {
		return
	}
	profile := provider.NewProfile([]provider.Target{provider.GeminiOpenAPI}, t.Profile.Mode)
	var refused []string
	for i := range t.Schemas {
		for member := range t.Schemas[i].Node.Members() {
			if what := refusedInOpenAPI(profile, &t.Schemas[i], member); what != "" {
				refused = append(refused, what)
			}
		}
	}
	if refused == nil {
		return
	}
	slices.Sort(refused)
	refused = slices.Compact(refused)
	const maxNamed = 4
	if len(refused) > maxNamed {
		refused = append(refused[:maxNamed-1], "more")
	}
	p.Report(diagnostics.Finding{
		At:      diagnostics.Lacking(t.Root().Node),
		Problem: "the schema has " + wording.List(refused, "and"),
		Effect:  "Gemini takes it in parametersJsonSchema but not in parameters",
		Remedy:  "If your client fills parameters, use the target " + string(provider.GeminiOpenAPI),
	})
}

// refusedInOpenAPI names what the profile refuses in a member of a schema, or returns "".
func refusedInOpenAPI(profile *provider.Profile, s *tooldoc.Schema, member jsontree.Node) string {
	k := s.KeywordOf(member)
	switch {
	case profile.OnKeyword(member.Key()).IsRefusal() && k == keyword.Unknown:
		return wording.Quote(member.Key())
	case profile.OnKeyword(member.Key()).IsRefusal():
		return k.String()
	case k == keyword.Type && member.Is(jsontree.Array) && profile.On(provider.TypeList).IsRefusal():
		return "a list of types"
	case k == keyword.Type && s.Types == keyword.Array && !s.Has(keyword.Items) && profile.On(provider.ArrayItems).IsRefusal():
		return "an array without items"
	case k == keyword.Enum && hasRefusedMember(profile, member):
		return "an enum with an empty or non-string value"
	}
	return ""
}

func hasRefusedMember(profile *provider.Profile, enum jsontree.Node) bool {
	return enum.AnyElement(func(value jsontree.Node) bool {
		kind := strings.Join(keyword.TypeOf(value).Names(), "") // NaN has none
		if value.Is(jsontree.String) && value.Str() == "" {
			kind = "empty-string"
		}
		return profile.Listing(provider.EnumMember, kind).IsRefusal()
	})
}
