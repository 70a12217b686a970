package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsonschema/pattern"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "invalid-pattern",
		Summary: "A pattern is not an ECMA-262 regular expression",
		Why: "JSON Schema uses JavaScript's syntax. Python's (?P<name>...), inline flags such as (?i), and the anchors " +
			"A and Z after a backslash fail there or mean something else.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.InvalidPattern},
		Document: checkPatterns,
	})
}

func checkPatterns(p *diagnostics.Pass) {
	faults := map[string]string{} // generated files repeat a few patterns many times
	check := func(s *tooldoc.Schema, at diagnostics.Anchor, expr string) {
		fault, known := faults[expr]
		if !known {
			fault = pattern.Fault(expr)
			faults[expr] = fault
		}
		if fault != "" {
			p.Report(diagnostics.Finding{
				At:        at,
				Problem:   "the pattern is not valid ECMA-262 (" + wording.Printable(wording.Shorten(fault, 80)) + ")",
				Objection: s.Tool.Profile.On(provider.InvalidPattern),
				Effect:    "a validator refuses or misreads it",
				Remedy:    "Write it in JavaScript's syntax",
			})
		}
	}
	for s := range p.Doc.SchemasWith(keyword.SetOf(keyword.Pattern, keyword.PatternProperties)) {
		if member := s.Get(keyword.Pattern); member.Is(jsontree.String) {
			check(s, diagnostics.Value(member), member.Str())
		}
		for member := range s.Get(keyword.PatternProperties).Members() {
			check(s, diagnostics.Key(member), member.Key())
		}
	}
}
