package rules

import (
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "mcp-header",
		Summary: "An x-mcp-header is malformed or misplaced",
		Why: "It names a distinct HTTP header, on a string, integer or boolean that is reached through properties " +
			"alone. Otherwise HTTP clients drop the tool.",
		Severity:    diagnostics.Warning,
		Checks:      []provider.Check{provider.HeaderParameter},
		OnlyIfKnown: true,
		Tool:        checkHeaders,
	})
}

const httpTokenCharacters = "a-zA-Z0-9!#$%&'*+.^_`|~-"

func checkHeaders(p *diagnostics.Pass, t *tooldoc.Tool) {
	if !t.Uses.Has(keyword.Unknown) {
		return
	}
	seen := map[string]bool{}
	for i := range t.Schemas {
		s := &t.Schemas[i]
		header := s.Node.Get("x-mcp-header")
		if !header.Exists() {
			continue
		}
		name, problem := strings.ToLower(header.Str()), ""
		switch {
		case !matchesClass(header.Str(), "", httpTokenCharacters):
			problem = "is not an HTTP header name"
		case seen[name]:
			problem = "repeats another header of this tool"
		case !isReachedByProperties(s):
			problem = "is not on a parameter reached through properties alone"
		case s.Types&^(keyword.String|keyword.Integer|keyword.Boolean|keyword.Null) != 0:
			problem = "is on a type other than string, integer or boolean"
		}
		seen[name] = true
		if problem != "" {
			p.Report(diagnostics.Finding{
				At:        diagnostics.Value(header),
				Problem:   "x-mcp-header " + problem,
				Objection: t.Profile.On(provider.HeaderParameter),
				Remedy:    "Correct or remove it",
				Fixes:     removeKeyFix(header),
			})
		}
	}
}

func isReachedByProperties(s *tooldoc.Schema) bool {
	if !s.IsProperty() {
		return false
	}
	return s.Parent().IsRoot() || isReachedByProperties(s.Parent())
}
