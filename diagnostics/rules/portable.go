package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/tooldoc"
)

// Shared by the rules of the portable group. Each effect names who objects, since Anthropic mostly does not.

const geminiRefuses = "Gemini's parameters field would refuse it"

func reportForbidden(p *diagnostics.Pass, s *tooldoc.Schema, k keyword.Keyword, effect, remedy string) {
	if s.Host().Via == keyword.PropertyNames {
		return // a propertyNames is one construct, with one finding
	}
	member := s.Get(k)
	p.Report(diagnostics.Finding{
		At:      diagnostics.Key(member),
		Problem: notPortable(k),
		Effect:  effect,
		Remedy:  remedy,
		Fixes:   removeKeywordFix(s, member),
	})
}

func notPortable(k keyword.Keyword) string { return k.String() + " is outside the portable subset" }

// outsideSubset is the effect of a portable finding where no provider is known to object.
const outsideSubset = "a gateway or client may mishandle it"
