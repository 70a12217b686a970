package main

import (
	"maps"
	"slices"
	"strings"
)

// mutant is a value with one change, which may or may not break its schema.
type mutant struct {
	value any
	// change says where and what. Mutants with the same change test the same thing.
	change string
}

// mutants returns every value that differs from the original in one place.
func mutants(original any) []mutant {
	all := replacements(original)
	switch original := original.(type) {
	case object:
		all = append(all, objectMutants(original)...)
	case []any:
		if len(original) > 0 {
			for _, inner := range mutants(original[0]) {
				all = append(all, mutant{[]any{inner.value}, "[0]" + inner.change})
			}
		}
	}
	return all
}

func objectMutants(original object) []mutant {
	label := ""
	if kind := typeOf(original); kind != "" {
		label = "(" + kind + ")"
	}
	all := []mutant{{with(original, "stranger", anyString), label + " with an unknown key"}}
	for _, key := range slices.Sorted(maps.Keys(original)) {
		without := maps.Clone(original)
		delete(without, key)
		all = append(all, mutant{without, label + " without " + key})
		inside := mutants(original[key])
		if slices.Contains(schemaKeys, key) {
			inside = replacements(original[key])
		}
		for _, inner := range inside {
			all = append(all, mutant{with(original, key, inner.value), label + "." + key + inner.change})
		}
	}
	return all
}

// replacements returns a value of each type, and values of the original's type that are likely out of bounds.
func replacements(original any) []mutant {
	all := []mutant{
		{nil, " = null"}, {true, " = true"}, {7.0, " = 7"}, {"other_word", " = a string"},
		{[]any{}, " = []"}, {object{}, " = {}"},
	}
	switch original.(type) {
	case string:
		all = append(all, mutant{"", ` = ""`}, mutant{strings.Repeat("a", 300), " = 300 letters"})
	case float64:
		all = append(all, mutant{-1.0, " = -1"}, mutant{0.0, " = 0"}, mutant{0.5, " = 0.5"}, mutant{1e9, " = 1e9"})
	}
	return all
}
