package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/rewrite"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "missing-schema",
		Summary: "A tool has no schema, or has it under the wrong key",
		Why: "Anthropic wants input_schema, MCP inputSchema, Bedrock inputSchema.json, and OpenAI and Gemini " +
			"parameters. The last two take a tool without one.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.MissingSchema, provider.TwoSchemas},
		Tool:     checkMissingSchema,
	})
}

func checkMissingSchema(p *diagnostics.Pass, t *tooldoc.Tool) {
	if t.Kind != tooldoc.Function || t.IsForeign() {
		return
	}
	key, member := t.Shape.SchemaKey, t.SchemaMember
	f := diagnostics.Finding{
		At:        diagnostics.Key(member),
		Objection: p.Doc.Owner.On(provider.MissingSchema),
		Effect:    "the model sees no parameters",
	}
	switch {
	case isFlattened(t):
		f.At = diagnostics.Key(t.Node.Get("properties"))
		f.Problem = "properties stands on the tool itself, outside " + key
		f.Remedy = "Move the schema into " + key
		f.Fixes = oneFix(f.Remedy, diagnostics.IfRefused, func(plan *jsonedit.Plan) { nestSchema(plan, t) })
	case !member.Exists() && f.Objection.Exists():
		f.At, f.Problem, f.Remedy = diagnostics.LackingIn(t), "it has no "+key, "Add one, even if the tool takes no parameters"
		f.Fixes = oneFix("Add an empty "+key, diagnostics.Manual, func(plan *jsonedit.Plan) {
			plan.Append(t.Node, t.Shape.SchemaMember(rewrite.EmptySchema()))
		})
	case !member.Exists():
		return
	case !t.HasSchemaKey():
		f.Problem, f.Remedy = "it has "+wording.Quote(member.Key())+" but no "+key, "Rename the key to "+wording.Quote(key)
		f.Objection = f.Objection.With(p.Doc.Owner.On(provider.ToolKeys))
		if member.Is(jsontree.Array) {
			f.Remedy = "Write the list as a JSON Schema under " + wording.Quote(key)
		} else {
			f.Fixes = renameKeyFix(member, key)
		}
	case t.Shape.SchemaWrapper != "" && member.Is(jsontree.Object) && !member.Has(t.Shape.SchemaWrapper):
		wrapper := wording.Quote(t.Shape.SchemaWrapper)
		f.Problem, f.Remedy = key+" has no "+wrapper, "Wrap the schema in {"+wrapper+": ...}"
		f.Fixes = replaceFix("Wrap the schema in "+wrapper, diagnostics.Unsafe, member, t.Shape.SchemaMember(jsonedit.Copy(member)))
	case t.Shape.Protobuf:
		checkTwoSchemas(p, t, t.Shape.SchemaKey, t.Shape.JSONSchemaKey)
		checkTwoSchemas(p, t, t.Shape.OpenAPIOutputKey, t.Shape.OutputKey)
		return
	default:
		return
	}
	p.Report(f)
}

func checkTwoSchemas(p *diagnostics.Pass, t *tooldoc.Tool, openAPIKey, jsonSchemaKey string) {
	openAPI, jsonSchema := t.Node.Get(openAPIKey), tooldoc.Field(t.Node, jsonSchemaKey)
	if openAPI.IsSet() && jsonSchema.IsSet() {
		p.Report(diagnostics.Finding{
			At:        diagnostics.Key(jsonSchema),
			Problem:   "it has both " + openAPIKey + " and " + jsonSchema.Key(),
			Objection: p.Doc.Owner.On(provider.TwoSchemas),
			Remedy:    "Keep one",
			Fixes:     manualOnly(joinFixes(removeKeyFix(openAPI), removeKeyFix(jsonSchema))),
		})
	}
}

func nestSchema(plan *jsonedit.Plan, t *tooldoc.Tool) {
	members := []jsonedit.Value{jsonedit.String("object").Named("type")}
	for member := range t.Node.Members() {
		if belongsInSchema(member) {
			plan.Remove(member)
			if member.Key() != "type" {
				members = append(members, jsonedit.Copy(member))
			}
		}
	}
	plan.Append(t.Node, t.Shape.SchemaMember(jsonedit.Object(members...)))
}
