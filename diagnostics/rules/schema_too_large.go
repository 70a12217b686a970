package rules

import (
	"fmt"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"tooldef/diagnostics"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "schema-too-large",
		Summary: "A schema passes a limit on size",
		Why: "OpenAI's strict mode caps the properties, the levels of nesting, the enum values and the total length of " +
			"names and values. A connector of claude.ai was seen to leave out a tool with a large schema.",
		Severity: diagnostics.Warning,
		Checks: []provider.Check{provider.PropertyCount, provider.NestingDepth, provider.EnumValueCount,
			provider.SchemaTextLength, provider.LongEnumValues, provider.LongEnumLength, provider.SchemaBytes},
		OnlyIfKnown: true,
		Tool:        checkSchemaSize,
	})
}

func checkSchemaSize(p *diagnostics.Pass, t *tooldoc.Tool) {
	root := t.Root()
	if root == nil {
		return
	}
	checkSchemaBytes(p, t)
	var properties, enumValues, characters, levels int
	deepest := root
	for i := range t.Schemas {
		s := &t.Schemas[i]
		if s.IsProperty() {
			properties++
		}
		if s.IsProperty() || s.IsDefinition() {
			characters += utf8.RuneCountInString(s.Node.Key())
		}
		if depth := objectDepth(s); depth > levels {
			deepest, levels = s, depth
		}
		enum := s.Get(keyword.Enum).If(jsontree.Array)
		enumCharacters := characterCount(enum)
		if tooManyValues, _ := t.Profile.Over(provider.LongEnumValues, enum.Len()); tooManyValues.Exists() {
			reportSize(p, t, enum, provider.LongEnumLength, enumCharacters, "characters in one long enum")
		}
		enumValues += enum.Len()
		characters += enumCharacters + utf8.RuneCountInString(s.Get(keyword.Const).Str())
	}
	reportSize(p, t, root.Node, provider.PropertyCount, properties, "properties")
	reportSize(p, t, root.Node, provider.EnumValueCount, enumValues, "enum values")
	reportSize(p, t, root.Node, provider.SchemaTextLength, characters, "characters in its names and values")
	reportSize(p, t, deepest.Node, provider.NestingDepth, levels, "levels of nested objects")
}

func characterCount(enum jsontree.Node) (count int) {
	for value := range enum.Elements() {
		count += utf8.RuneCountInString(value.Str())
	}
	return count
}

func reportSize(p *diagnostics.Pass, t *tooldoc.Tool, at jsontree.Node, check provider.Check, count int, noun string) {
	if objection, limit := t.Profile.Over(check, count); objection.Exists() {
		p.Report(diagnostics.Finding{
			At:        diagnostics.Lacking(at),
			Problem:   fmt.Sprintf("it has %d %s and the limit%s is %d", count, noun, objection.Scope(), limit),
			Objection: objection,
			Remedy:    "Make it smaller, or turn strict off",
		})
	}
}

func checkSchemaBytes(p *diagnostics.Pass, t *tooldoc.Tool) {
	root := t.Root().Node
	if asWritten, _ := t.Profile.Over(provider.SchemaBytes, len(root.Raw())); !asWritten.Exists() {
		return
	}
	size := len(gjson.Get(root.Raw(), "@ugly").Raw)
	reportCount(p, t.Profile, provider.SchemaBytes, size, diagnostics.Lacking(root),
		"the schema has %d bytes without white space and the limit is %d", "Make it smaller, or split the tool")
}

// objectDepth counts only objects below the root, since whether anything else counts is not known.
func objectDepth(s *tooldoc.Schema) (depth int) {
	for ; !s.IsRoot(); s = s.Parent() {
		if s.IsObject() {
			depth++
		}
	}
	return depth
}
