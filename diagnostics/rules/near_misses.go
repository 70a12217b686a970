package rules

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"tooldef/diagnostics"
	"tooldef/internal/wording"
)

// maxSuggestions bounds the search for near misses, which compares each unknown name with every known one.
const maxSuggestions = 20

// nearMissSafety grades the correction of one of several unknown names to the nearest known one. It is a guess if
// another is near too or if their numbers differ, as in line1 and line2. So many unknown names are no slips at all.
func nearMissSafety(written, meant string, known iter.Seq[string], unknownCount int) diagnostics.Safety {
	others := slices.DeleteFunc(slices.Collect(known), func(name string) bool { return name == meant })
	isOnlyReading := wording.Fold(written) == wording.Fold(meant) || wording.Nearest(written, slices.Values(others)) == ""
	if isOnlyReading && digitsOf(written) == digitsOf(meant) && unknownCount <= maxSuggestions {
		return diagnostics.Unsafe
	}
	return diagnostics.Manual
}

func digitsOf(name string) string {
	return strings.Join(strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsDigit(r) }), "")
}
