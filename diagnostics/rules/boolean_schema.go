package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "boolean-schema",
		Summary: "A schema is just true or false, which a target does not support",
		Why: "It is valid JSON Schema, but strict modes cannot compile it, and MCP clients on revision 2025-11-25 drop " +
			"every tool of the server.",
		Severity:    diagnostics.Warning,
		Checks:      []provider.Check{provider.BooleanSchema},
		OnlyIfKnown: true,
		Schema:      checkBooleanSchema,
	})
}

func checkBooleanSchema(p *diagnostics.Pass, s *tooldoc.Schema) {
	if s.Keywords != 0 || !s.Node.Is(jsontree.Bool) {
		return
	}
	if s.IsProperty() && isStrayKeyword(s.Node) {
		return // it is not meant as a schema
	}
	profile := s.Tool.Profile
	objection := profile.Listing(provider.BooleanSchema, "any")
	if !s.IsProperty() {
		objection = objection.Softened() // the evidence is on properties
	} else if s.Parent().IsRoot() {
		objection = objection.With(profile.Listing(provider.BooleanSchema, "root-property"))
	}
	f := diagnostics.Finding{
		At:        diagnostics.Value(s.Node),
		Problem:   "the schema is just " + s.Node.Raw() + objection.Scope(),
		Objection: objection,
		Remedy:    "Write a schema with a type",
	}
	if s.Node.IsTrue() {
		f.Fixes = replaceFix("Change true to {}", diagnostics.SafeIf(!s.Tool.Strict && !profile.Knows(provider.Untyped)), s.Node,
			jsonedit.Object())
	}
	if objection.Exists() {
		p.Report(f)
	}
}
