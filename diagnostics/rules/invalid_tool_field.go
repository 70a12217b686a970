package rules

import (
	"slices"

	"tooldef/diagnostics"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "invalid-tool-field",
		Summary: "A key of a tool has a value that its provider does not take",
		Why: "This covers the description, strict, cache_control, allowed_callers, MCP's annotations and icons, and " +
			"the settings of built-in tools.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.FieldValue},
		Tool:     checkToolFields,
	})
}

func checkToolFields(p *diagnostics.Pass, t *tooldoc.Tool) {
	owner := t.Owner()
	if owner == nil || !t.HasExtras && t.Description.Is(jsontree.String) {
		return
	}
	var known []string
	if t.Kind == tooldoc.Function {
		known = owner.Fact(provider.ToolKeys).Keys
	} else if builtin := t.Shape.Owner.Builtin(t.BuiltinType); builtin != nil {
		known = slices.Concat(builtin.Keys, builtin.Required, builtin.Values)
	}
	for member := range t.Node.Members() {
		isJudgedElsewhere := member == t.NameNode || member == t.Type || member == t.SchemaMember ||
			member == t.Description && member.Is(jsontree.String)
		if isJudgedElsewhere || !slices.Contains(known, t.Shape.Key(member.Key())) {
			continue
		}
		if schema := t.Shape.Field(member.Key()); schema.Exists() {
			reportViolations(p, schema, member, owner.On(provider.FieldValue))
		}
	}
}
