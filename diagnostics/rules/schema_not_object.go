package rules

import (
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/rewrite"
	"tooldef/internal/shape"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:     "schema-not-object",
		Summary:  "A tool's schema is not a JSON object",
		Why:      "This is often a schema that was serialised twice and is now a string, or an empty PHP array.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.RootType},
		Tool:     checkSchemaIsObject,
	})
}

func checkSchemaIsObject(p *diagnostics.Pass, t *tooldoc.Tool) {
	node := t.SchemaNode()
	isOptional := node.IsNull() && t.Shape.SchemaKey == shape.BareSchemaKey
	// Nova Sonic's API has Bedrock's shape, but takes the schema as a string.
	isForNovaSonic := node.Is(jsontree.String) && t.Shape == shape.Bedrock && p.Doc.Certainty == tooldoc.SisterAPI
	if t.Kind != tooldoc.Function || !t.HasSchemaKey() || node.Is(jsontree.Object) || isOptional || isForNovaSonic {
		return
	}
	f := diagnostics.Finding{
		At:        diagnostics.Value(node),
		Problem:   t.SchemaMember.Key() + " is " + node.Kind().String() + ", not an object",
		Objection: t.Profile.On(provider.RootType),
		Effect:    notASchema,
		Remedy:    `Write {"type": "object", "properties": {...}}`,
	}
	isObject := func(inner jsontree.Node) bool { return inner.Is(jsontree.Object) }
	switch {
	case strings.HasPrefix(strings.TrimSpace(node.Str()), "{"):
		f.Problem, f.Remedy = t.SchemaMember.Key()+" is a JSON string, not an object", "Write the object itself, without quotes"
		f.Fixes = unquoteFix(node, diagnostics.Unsafe, isObject)
	case node.IsEmpty(), node.IsNull(), node.IsTrue():
		f.Fixes = replaceFix("Use a schema without parameters", diagnostics.Unsafe, node, rewrite.EmptySchema())
	}
	p.Report(f)
}
