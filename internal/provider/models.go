package provider

import (
	"path"
	"slices"
	"strconv"
	"strings"
)

// OfModel returns the provider of a model, or "". isDirect is false where the name has a gateway's prefix, as in
// openai/gpt-5.
func OfModel(model string) (owner Target, isDirect bool) {
	if model == "" {
		return "", false
	}
	prefix, name := path.Split(strings.ToLower(model))
	// The usual three come first, so that the other files are seldom opened.
	for _, target := range append([]Target{Anthropic, OpenAI, Gemini}, Targets()...) {
		if h := target.file().header(); matchesAny(h.models, name) {
			return target, prefix == "" || matchesAny(h.modelPaths, strings.TrimSuffix(prefix, "/"))
		}
	}
	return "", false
}

func matchesAny(globs []string, name string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool {
		matches, _ := path.Match(glob, name) // a test holds the globs to be well-formed
		return matches
	})
}

// IsAmong reports whether a model's name holds one of the parts, as whole words and with no further version number.
// Parts are in lower case, with dashes between their words.
// So opus-5 is in claude-opus-5-20260701, but not in claude-opus-5-5, of which a fact on opus-5 says nothing.
func IsAmong(model string, parts []string) bool {
	name := "-" + strings.Join(words(path.Base(model)), "-") + "-"
	return slices.ContainsFunc(parts, func(part string) bool {
		_, rest, found := strings.Cut(name, "-"+part+"-")
		next, _, _ := strings.Cut(rest, "-")
		return found && !isMinorVersion(next)
	})
}

// isMinorVersion tells the 5 of opus-4-5 from a date, and from the 0 of opus-4-0, which is opus-4.
func isMinorVersion(word string) bool {
	number, err := strconv.Atoi(word)
	return err == nil && 0 < number && number < 100
}

func words(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !InClass("a-z0-9", r) })
}
