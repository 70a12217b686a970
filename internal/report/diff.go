package report

import (
	"path/filepath"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"tooldef/internal/text"
)

// Diff shows sorted, disjoint edits as a unified diff. git apply takes it, unless something in it had to be escaped.
func Diff(name, source string, edits []text.Edit, palette Palette) []byte {
	label := Plain(filepath.ToSlash(name))
	if !filepath.IsAbs(name) {
		label = "./" + label // git apply drops the first folder, and patch -p0 does not: this suits both
	}
	if strings.Contains(label, " ") {
		label += "\t" // tells patch where the name ends
	}
	unified := udiff.UnifiedDiff{From: label, To: label, Hunks: hunks(source, edits)}.String()
	shown := make([]byte, 0, len(unified))
	for line := range strings.Lines(unified) {
		content := strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		shown = append(shown, paintDiffLine(palette, escape(content))...)
		shown = append(shown, line[len(content):]...)
	}
	return shown
}

func paintDiffLine(palette Palette, line string) string {
	switch line[0] {
	case '-':
		return palette.paint(red, line)
	case '+':
		return palette.paint(green, line)
	case '@':
		return palette.paint(cyan, line)
	}
	return line
}

// hunks does the work of udiff.ToUnifiedDiff in one pass. That one counts lines from the top for every edit.
func hunks(source string, edits []text.Edit) (all []*udiff.Hunk) {
	const context = udiff.DefaultContextLines
	var hunk *udiff.Hunk
	add := func(kind udiff.OpKind, lines string) {
		for line := range strings.Lines(lines) {
			hunk.Lines = append(hunk.Lines, udiff.Line{Kind: kind, Content: line})
		}
	}
	done, oldLine, growth := 0, 1, 0
	for len(edits) > 0 {
		var block text.Edit
		block, edits = nextBlock(source, edits)
		between := source[done:block.Start]
		skipped := strings.Count(between, "\n")
		oldLine += skipped
		if hunk == nil || skipped > 2*context {
			if hunk != nil {
				add(udiff.Equal, between[:afterLines(between, context)])
			}
			lead := min(skipped, context)
			between = between[afterLines(between, skipped-lead):]
			hunk = &udiff.Hunk{FromLine: oldLine - lead, ToLine: oldLine - lead + growth}
			all = append(all, hunk)
		}
		old := source[block.Start:block.End]
		add(udiff.Equal, between)
		add(udiff.Delete, old)
		add(udiff.Insert, block.NewText)
		oldLine += strings.Count(old, "\n")
		growth += strings.Count(block.NewText, "\n") - strings.Count(old, "\n")
		done = block.End
	}
	if hunk != nil {
		add(udiff.Equal, source[done:done+afterLines(source[done:], context)])
	}
	return all
}

// nextBlock joins the first edits that share lines into one edit of whole lines, less those that stay the same.
func nextBlock(source string, edits []text.Edit) (block text.Edit, rest []text.Edit) {
	block.Start = strings.LastIndexByte(source[:edits[0].Start], '\n') + 1
	var replacement strings.Builder
	done := block.Start
	for block.End = edits[0].Start; len(edits) > 0 && edits[0].Start <= block.End; edits = edits[1:] {
		replacement.WriteString(source[done:edits[0].Start])
		replacement.WriteString(edits[0].NewText)
		done = edits[0].End
		if done >= block.End {
			block.End = done + afterLines(source[done:], 1)
		}
	}
	block.NewText = replacement.String() + source[done:block.End]
	for line := range strings.Lines(source[block.Start:block.End]) {
		if line != block.NewText[:afterLines(block.NewText, 1)] {
			break
		}
		block.Start, block.NewText = block.Start+len(line), block.NewText[len(line):]
	}
	for block.Len() > 0 {
		line := lastLine(source[block.Start:block.End])
		if line != lastLine(block.NewText) {
			break
		}
		block.End, block.NewText = block.End-len(line), strings.TrimSuffix(block.NewText, line)
	}
	return block, edits
}

// afterLines returns the offset after the first count lines, or the end.
func afterLines(s string, count int) (offset int) {
	for line := range strings.Lines(s) {
		count--
		if count < 0 {
			break
		}
		offset += len(line)
	}
	return offset
}

func lastLine(s string) string { return s[strings.LastIndexByte(strings.TrimSuffix(s, "\n"), '\n')+1:] }
