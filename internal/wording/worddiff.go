package wording

import (
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// WordDiff shows on one line how a text changed, as git diff --word-diff does: "… a [-red-]{+green+} apple …".
// Every changed word is there, with a few of those around it.
func WordDiff(before, after string) string {
	oldWords := onePerLine(before)
	edits := udiff.Lines(oldWords, onePerLine(after))
	if len(edits) == 0 {
		return "only in white space"
	}
	var pieces []string
	done := 0
	for i, edit := range edits {
		pieces = append(pieces, shortenContext(strings.Fields(oldWords[done:edit.Start]), i > 0, true)...)
		pieces = append(pieces, marked("[-", oldWords[edit.Start:edit.End], "-]")+marked("{+", edit.New, "+}"))
		done = edit.End
	}
	pieces = append(pieces, shortenContext(strings.Fields(oldWords[done:]), true, false)...)
	return strings.Join(pieces, " ")
}

func onePerLine(s string) string {
	var lines strings.Builder
	for word := range strings.FieldsSeq(s) {
		lines.WriteString(word + "\n")
	}
	return lines.String()
}

func marked(opening, lines, closing string) string {
	if lines == "" {
		return ""
	}
	return opening + strings.Join(strings.Fields(lines), " ") + closing
}

// shortenContext keeps those of the unchanged words that are near a change.
func shortenContext(words []string, followsChange, precedesChange bool) (kept []string) {
	const near = 4
	if len(words) <= 2*near+1 {
		return words
	}
	if followsChange {
		kept = append(kept, words[:near]...)
	}
	kept = append(kept, "…")
	if precedesChange {
		kept = append(kept, words[len(words)-near:]...)
	}
	return kept
}
