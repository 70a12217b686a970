package assist

import (
	"strings"
	"unicode/utf8"

	"tooldef/internal/wording"
)

// Markup is the form of text that an editor can show.
// Text from a file enters Markdown only as code, where nothing is a link, an image or HTML.
type Markup uint8

// The forms of text.
const (
	Markdown Markup = iota
	PlainText
)

func (m Markup) codeBlock(lines ...string) string {
	for i, line := range lines {
		lines[i] = wording.Printable(line)
	}
	code := strings.Join(lines, "\n")
	if m == PlainText {
		return code
	}
	fence := fenceFor(code, "```")
	return fence + "typescript\n" + code + "\n" + fence
}

func (m Markup) codeSpan(code string) string {
	code = wording.Printable(code)
	if m == PlainText {
		return code
	}
	fence := fenceFor(code, "`")
	if fence != "`" {
		code = " " + code + " "
	}
	return fence + code + fence
}

// prose keeps the signs in our own plain text from being read as Markdown.
func (m Markup) prose(plain string) string {
	if m == PlainText {
		return plain
	}
	return strings.NewReplacer(`\`, `\\`, "*", `\*`, "<", `\<`).Replace(plain)
}

// target marks the name of a provider that the file is written for.
func (m Markup) target(title string) string {
	if m == PlainText {
		return title + " (target)"
	}
	return "**" + title + "**"
}

// fenceFor returns a run of backticks that is longer than any in the code.
func fenceFor(code, shortest string) string {
	longest, run := 0, 0
	for i := range len(code) {
		run++
		if code[i] != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	return strings.Repeat("`", max(longest+1, len(shortest)))
}

// table pads its columns, for the editors that show Markdown as it is written.
func (m Markup) table(rows [][]string) string {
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
