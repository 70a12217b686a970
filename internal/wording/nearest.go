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
	folded, other := appendFolded(make([]rune, 0, maxTypoLength), word), make([]rune, 0, maxTypoLength)
	best, bestDistance := "", min(len(folded)/4, 2)+1
	for candidate := range candidates {
		if len(candidate) > maxTypoLength || len(folded)-len(candidate) >= bestDistance {
			continue
		}
		other = appendFolded(other[:0], candidate)
		if max(len(folded)-len(other), len(other)-len(folded)) >= bestDistance {
			continue
		}
		if distance := typoDistance(folded, other); distance < bestDistance {
			best, bestDistance = candidate, distance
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

// typoDistance counts insertions, deletions, substitutions and swaps of neighbours.
func typoDistance(a, b []rune) int {
	var rows [3][maxTypoLength + 1]uint8
	for j := range len(b) + 1 {
		rows[0][j] = uint8(j)
	}
	for i := 1; i <= len(a); i++ {
		row, above, twoAbove := &rows[i%3], &rows[(i+2)%3], &rows[(i+1)%3]
		row[0] = uint8(i)
		for j := 1; j <= len(b); j++ {
			substitution := above[j-1]
			if a[i-1] != b[j-1] {
				substitution++
			}
			row[j] = min(above[j]+1, row[j-1]+1, substitution)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], twoAbove[j-2]+1)
			}
		}
	}
	return int(rows[len(a)%3][len(b)])
}
