package assist

import (
	"fmt"
	"strings"
	"text/tabwriter"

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
	return m.fenced("typescript", strings.Join(lines, "\n"))
}

func (m Markup) fenced(language, code string) string {
	if m == PlainText {
		return code
	}
	fence := fenceFor(code, "```")
	return fence + language + "\n" + code + "\n" + fence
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

// fenceFor returns a run of backticks that is longer than any in the code.
func fenceFor(code, shortest string) string {
	longest := 0
	for run := range strings.FieldsFuncSeq(code, func(r rune) bool { return r != '`' }) {
		longest = max(longest, len(run))
	}
	return strings.Repeat("`", max(longest+1, len(shortest)))
}

// table lines up its columns in a block of code, since VS Code's hover puts no room between those of a Markdown table.
func (m Markup) table(rows [][]string) string {
	var out strings.Builder
	columns := tabwriter.NewWriter(&out, 0, 0, 3, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(columns, strings.Join(row, "\t"))
	}
	columns.Flush()
	return m.fenced("text", strings.TrimSuffix(out.String(), "\n"))
}
