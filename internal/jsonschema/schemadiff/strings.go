package schemadiff

import (
	"regexp/syntax"
	"strings"

	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsonschema/pattern"
	"tooldef/internal/jsontree"
)

func (v *variant) stringSamples() (samples []string) {
	for _, format := range v.nodes.all(keyword.Format) {
		if text := textInFormat(format.Str()); text != "" {
			// Our validator takes any string for a format, but the user's may not.
			return []string{jsontree.Quote(text)}
		}
	}
	for _, expr := range v.nodes.all(keyword.Pattern) {
		samples = append(samples, jsontree.Quote(textMatching(expr.Str())))
	}
	for _, examples := range v.nodes.all(keyword.Examples) {
		samples = append(samples, jsonedit.Compact(examples.First()))
	}
	for _, text := range []string{"a", "b", "other", "1", "A b!"} {
		samples = append(samples, jsontree.Quote(text+strings.Repeat("a", max(0, v.minSize()-len(text)))))
	}
	return append(samples, `""`)
}

func textInFormat(format string) string {
	return map[string]string{
		"date":      "2024-01-31",
		"date-time": "2024-01-31T12:00:00Z",
		"time":      "12:00:00Z",
		"duration":  "P1D",
		"email":     "a@example.com",
		"hostname":  "example.com",
		"uri":       "https://example.com",
		"url":       "https://example.com",
		"ipv4":      "192.0.2.1",
		"ipv6":      "2001:db8::1",
		"uuid":      "00000000-0000-4000-8000-000000000000",
	}[format]
}

// textMatching guesses a short text that a pattern matches. Go's syntax is near enough to ECMA-262 for that.
func textMatching(expr string) string {
	if len(expr) > pattern.MaxLength {
		return ""
	}
	parsed, err := syntax.Parse(expr, syntax.Perl)
	if err != nil {
		return ""
	}
	return shortestMatch(parsed)
}

func shortestMatch(re *syntax.Regexp) string {
	switch re.Op {
	case syntax.OpLiteral:
		return string(re.Rune)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return "a"
	case syntax.OpCharClass:
		return characterIn(re.Rune)
	case syntax.OpCapture, syntax.OpPlus, syntax.OpAlternate:
		return shortestMatch(re.Sub[0])
	case syntax.OpRepeat:
		return strings.Repeat(shortestMatch(re.Sub[0]), re.Min)
	case syntax.OpConcat:
		var text strings.Builder
		for _, part := range re.Sub {
			text.WriteString(shortestMatch(part))
		}
		return text.String()
	default:
		return ""
	}
}

// characterIn picks a readable character from a class, which is given as the first and last of each range.
func characterIn(ranges []rune) string {
	for _, wanted := range "a1A" {
		for i := 0; i < len(ranges); i += 2 {
			if ranges[i] <= wanted && wanted <= ranges[i+1] {
				return string(wanted)
			}
		}
	}
	return string(ranges[:min(len(ranges), 1)])
}
