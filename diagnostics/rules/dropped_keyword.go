package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "dropped-keyword",
		Summary: "A client or runtime drops a keyword that says what a parameter is",
		Why: "The tool is taken, but the model sees a parameter without its type and guesses, often a string that holds JSON. " +
			"Ollama drops $ref, oneOf, allOf and const, VS Code a combinator at the root, and Claude Desktop the anyOf " +
			"that Python's Optional gives.",
		Severity:    diagnostics.Warning,
		Checks:      []provider.Check{provider.KeptKeywords, provider.DroppedAtRoot, provider.DroppedOptionalUnion},
		OnlyIfKnown: true,
		On:          typeKeywords,
		Schema:      checkDroppedKeywords,
	})
}

// typeKeywords can stand in for type.
var typeKeywords = keyword.Combinators | keyword.SetOf(keyword.Ref, keyword.Const)

func checkDroppedKeywords(p *diagnostics.Pass, s *tooldoc.Schema) {
	reportDropped(p, s, typeKeywords, "the model does not see what it says", "Say it with type, enum and properties")
	if !s.IsProperty() || !isOptionalNonString(s) {
		return
	}
	for client := range s.Tool.Profile.Each(provider.DroppedOptionalUnion) {
		p.Report(diagnostics.Finding{
			At:      diagnostics.Lacking(s.Node),
			Problem: client.Title() + " may drop an anyOf with null",
			Effect:  "the model sees no type and sends the value as a string",
			Remedy:  "Give the one type, and leave the parameter out of required",
		})
	}
}

// isOptionalNonString reports whether a schema is anyOf null and an array or object, which a string would not stand in for.
func isOptionalNonString(s *tooldoc.Schema) bool {
	var types keyword.Types
	for branch := range s.Children(keyword.AnyOf) {
		types |= branch.Resolved().Types
	}
	isOptionalContainer := types == keyword.Null|keyword.Array || types == keyword.Null|keyword.Object
	return isOptionalContainer && !s.Has(keyword.Type)
}

// reportDropped reports each of a schema's members with one of the keywords that some target drops.
func reportDropped(p *diagnostics.Pass, s *tooldoc.Schema, keywords keyword.Set, effect, remedy string) {
	for k, member := range s.Members(keywords) {
		var titles []string
		for _, target := range s.DroppedBy(k) {
			titles = append(titles, target.Title())
		}
		if titles != nil {
			p.Report(diagnostics.Finding{
				At:      diagnostics.Key(member),
				Problem: member.Key() + " is dropped by " + wording.List(titles, "and"),
				Effect:  effect,
				Remedy:  remedy,
			})
		}
	}
}
