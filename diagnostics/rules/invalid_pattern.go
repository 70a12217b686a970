package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsontree"
	"tooldef/internal/keyword"
	"tooldef/internal/pattern"
	"tooldef/internal/provider"
	"tooldef/internal/text"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "invalid-pattern",
		Summary: "A pattern is not an ECMA-262 regular expression",
		Why: "JSON Schema uses JavaScript's syntax. Python's (?P<name>...), inline flags such as (?i), and the anchors " +
			"A and Z after a backslash fail there or mean something else.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.InvalidPattern},
		On:       keyword.SetOf(keyword.Pattern, keyword.PatternProperties),
		Schema:   checkPatterns,
	})
}

func checkPatterns(p *diagnostics.Pass, s *tooldoc.Schema) {
	check := func(at diagnostics.Anchor, expr string) {
		if fault := pattern.Fault(expr); fault != "" {
			p.Report(diagnostics.Finding{
				At: at, Problem: "the pattern is not valid ECMA-262 (" + text.Printable(text.Shorten(fault, 80)) + ")", Objection: s.Tool.Profile.On(provider.InvalidPattern),
				Effect: "a validator refuses or misreads it", Remedy: "Write it in JavaScript's syntax",
			})
		}
	}
	if member := s.Get(keyword.Pattern); member.Is(jsontree.String) {
		check(diagnostics.Value(member), member.Str())
	}
	for member := range s.Get(keyword.PatternProperties).Members() {
		check(diagnostics.Key(member), member.Key())
	}
}
