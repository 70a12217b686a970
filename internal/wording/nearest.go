package wording

import (
	"iter"
	"unicode"
)

// maxTypoLength keeps the quadratic comparison away from text that nobody typed as a name.
const maxTypoLength = 80

// Nearest returns the candidate that word is probably a slip for, or "".
// Letter case and separators are free; a longer word may hold two typos, a short one none.
func Nearest(word string, candidates iter.Seq[string]) string {
	if len(word) > maxTypoLength {
		return ""
	}
	const lettersPerTypo, maxTypos = 4, 2
	folded := appendFolded(make([]rune, 0, maxTypoLength), word)
	other := make([]rune, 0, maxTypoLength)
	best, allowed := "", min(len(folded)/lettersPerTypo, maxTypos)
	for candidate := range candidates {
		isTooShort := len(candidate) < len(folded)-allowed // folding would only shorten it
		if isTooShort || len(candidate) > maxTypoLength {
			continue
		}
		other = appendFolded(other[:0], candidate)
		if lengthGap := max(len(folded)-len(other), len(other)-len(folded)); lengthGap > allowed {
			continue
		}
		if distance := typoDistance(folded, other); distance <= allowed {
			best, allowed = candidate, distance-1 // a later one must be nearer
		}
	}
	return best
}

// Fold drops letter case and separators, so that maxItems, max_items and "Max Items" are equal.
func Fold(word string) string { return string(appendFolded(make([]rune, 0, 32), word)) }

func appendFolded(folded []rune, word string) []rune {
	for _, r := range word {
		if r != '_' && r != '-' && r != ' ' {
			folded = append(folded, unicode.ToLower(r))
		}
	}
	return folded
}

// typoDistance counts insertions, deletions, substitutions and swaps of neighbours: it is the optimal string alignment
// distance. Of the usual table it keeps the last three rows.
func typoDistance(a, b []rune) int {
	var rows [3][maxTypoLength + 1]uint8
	row, above, twoAbove := &rows[0], &rows[1], &rows[2]
	for j := range len(b) + 1 {
		row[j] = uint8(j)
	}
	for i := 1; i <= len(a); i++ {
		row, above, twoAbove = twoAbove, row, above
		row[0] = uint8(i)
		for j := 1; j <= len(b); j++ {
			substitution := above[j-1]
			if a[i-1] != b[j-1] {
				substitution++
			}
			row[j] = min(above[j]+1, row[j-1]+1, substitution)
			if isSwap := i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]; isSwap {
				row[j] = min(row[j], twoAbove[j-2]+1)
			}
		}
	}
	return int(row[len(b)])
}
