package provider

import (
	"path"
	"slices"
	"strings"
)

// OfModel returns the provider of a model, or "". isDirect is false where the name has a gateway's prefix, as in
// openai/gpt-5.
func OfModel(model string) (owner Target, isDirect bool) {
	if model == "" {
		return "", false
	}
	prefix, name := path.Split(strings.ToLower(model))
	for _, file := range dataFiles() {
		if h := file.header(); matchesAny(h.models, name) {
			return file.target, prefix == "" || matchesAny(h.modelPaths, strings.TrimSuffix(prefix, "/"))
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

// hasWords reports whether a part stands in a model's name between word boundaries: opus-5-5 is not in opus-5-500k.
func hasWords(model, part string) bool {
	whole, wanted := words(model), words(part)
	for start := 0; start+len(wanted) <= len(whole); start++ {
		if slices.Equal(whole[start:start+len(wanted)], wanted) {
			return true
		}
	}
	return false
}

func words(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !InClass("a-z0-9", r) })
}
