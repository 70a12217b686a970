package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

func init() {
	register(&diagnostics.Rule{
		Name:        "unsupported-format",
		Summary:     "A strict tool has a format that its provider does not support",
		Why:         "Each strict mode has a short list of string formats. OpenAI's lacks uri.",
		Severity:    diagnostics.Warning,
		Checks:      []provider.Check{provider.Formats},
		OnlyIfKnown: true,
		On:          keyword.SetOf(keyword.Format),
		Schema:      checkFormat,
	})
}

func checkFormat(p *diagnostics.Pass, s *tooldoc.Schema) {
	format := s.Get(keyword.Format).If(jsontree.String)
	objection := s.Tool.Profile.Outside(provider.Formats, format.Str())
	if s.Types&keyword.String == 0 {
		objection = objection.Softened() // the evidence is on strings
	}
	if format.Exists() && objection.Exists() {
		problem := "the format " + wording.Quote(format.Str()) + " is not supported"
		reportIfObjected(p, s, diagnostics.Value(format), objection, problem, "State it in the description")
	}
}
