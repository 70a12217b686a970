package tooldoc

import (
	"unicode"
	"unicode/utf8"

	"tooldef/internal/jsontree"
)

// Weights in hundredths of a token. docs/authoring.md says how they were found, and how far off they are.
const (
	perValue       = 169 // its quotes, colon and comma
	perLetter      = 16  // or space, in ASCII
	perSign        = 82  // digits and punctuation
	perOtherLetter = 30  // of two bytes: accented Latin, Greek, Cyrillic, Arabic
	perIdeograph   = 75  // any longer letter, or its punctuation
	perSymbol      = 180 // dashes, arrows, emoji
)

// EstimateTokens guesses how many tokens a tool, or a part of one, takes as minified JSON, whatever its layout in the file.
func EstimateTokens(value jsontree.Node) int {
	total := 0
	for node := range value.Subtree() {
		total += perValue
		if node != value {
			total += weigh(node.Key())
		}
		if node.Is(jsontree.String) {
			total += weigh(node.Str())
		} else if node.Kind() < jsontree.String {
			total += weigh(node.Raw())
		}
	}
	return (total + 50) / 100
}

func weigh(s string) (weight int) {
	for _, r := range s {
		switch {
		case r < utf8.RuneSelf && unicode.IsLetter(r), r == ' ':
			weight += perLetter
		case r < utf8.RuneSelf:
			weight += perSign
		case utf8.RuneLen(r) == 2:
			weight += perOtherLetter
		case unicode.In(r, unicode.L, unicode.M, unicode.P) && !unicode.Is(unicode.Pd, r):
			weight += perIdeograph
		default:
			weight += perSymbol
		}
	}
	return weight
}
