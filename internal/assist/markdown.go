package assist

import (
	"strings"
	"unicode/utf8"

	"tooldef/internal/text"
)

// Text from a file enters Markdown only as code, where nothing is a link, an image or HTML.

func codeBlock(lines ...string) string {
	for i, line := range lines {
		lines[i] = text.Printable(line)
	}
	code := strings.Join(lines, "\n")
	fence := fenceFor(code, "```")
	return fence + "typescript\n" + code + "\n" + fence
}

func codeSpan(code string) string {
	code = text.Printable(code)
	fence := fenceFor(code, "`")
	if fence != "`" {
		code = " " + code + " "
	}
	return fence + code + fence
}

// fenceFor returns a run of backticks that is longer than any in the code.
func fenceFor(code, shortest string) string {
	longest, run := 0, 0
	for i := range len(code) {
		if run++; code[i] != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	return strings.Repeat("`", max(longest+1, len(shortest)))
}

// table pads its columns, for the editors that show Markdown as it is written.
func table(rows [][]string) string {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	line := func(row []string, padding string) string {
		var out strings.Builder
		for i, cell := range row {
			out.WriteString("| " + cell + strings.Repeat(padding, widths[i]-utf8.RuneCountInString(cell)) + " ")
		}
		return out.String() + "|"
	}
	lines := []string{line(rows[0], " "), line(make([]string, len(widths)), "-")}
	for _, row := range rows[1:] {
		lines = append(lines, line(row, " "))
	}
	return strings.Join(lines, "\n")
}
