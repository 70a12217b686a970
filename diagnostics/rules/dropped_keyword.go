package rules

import (
	"iter"

	"tooldef/diagnostics"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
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
const typeKeywords = keyword.Combinators | 1<<keyword.Ref | 1<<keyword.Const

func checkDroppedKeywords(p *diagnostics.Pass, s *tooldoc.Schema) {
	for member, droppers := range droppedMembers(s, typeKeywords) {
		p.Report(diagnostics.Finding{
			At:      diagnostics.Key(member),
			Problem: member.Key() + " is dropped by " + droppers,
			Effect:  "the model does not see what it says",
			Remedy:  "Say it with type, enum and properties",
		})
	}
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
	return !s.Has(keyword.Type) && (types == keyword.Null|keyword.Array || types == keyword.Null|keyword.Object)
}

// droppedMembers yields each of a schema's members with one of the keywords that some target drops, and who does.
func droppedMembers(s *tooldoc.Schema, keywords keyword.Set) iter.Seq2[jsontree.Node, string] {
	return func(yield func(jsontree.Node, string) bool) {
		for k, member := range s.Members(keywords) {
			var titles []string
			for _, target := range s.DroppedBy(k) {
				titles = append(titles, target.Title())
			}
			if titles != nil && !yield(member, wording.List(titles, "and")) {
				return
			}
		}
	}
}
