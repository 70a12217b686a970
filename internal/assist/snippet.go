package assist

import (
	"strconv"
	"strings"

	"tooldef/internal/jsonedit"
)

// A hole is a part of a suggestion that the author types over. Its marks are bytes that UTF-8 never holds,
// so no text from a file can pass for one.
const holeStart, holeEnd = "\xfe", "\xff"

// hole marks a sample. Holes with the same sample are typed together.
func hole(sample string) string { return holeStart + sample + holeEnd }

func textHole(sample string) jsonedit.Value { return jsonedit.String(hole(sample)) }

func rawHole(sample string) jsonedit.Value { return jsonedit.Raw(hole(sample)) }

func openObject() jsonedit.Value { return jsonedit.Raw("{" + hole("") + "}") }

func openArray() jsonedit.Value { return jsonedit.Raw("[" + hole("") + "]") }

// plainText leaves each hole's sample in its place.
func plainText(template string) string {
	return strings.ReplaceAll(strings.ReplaceAll(template, holeStart, ""), holeEnd, "")
}

// snippet writes a template in the editors' snippet syntax, in which only the holes are live.
func snippet(template string) string {
	var out strings.Builder
	numbers, count := map[string]int{}, 0
	for {
		literal, rest, found := strings.Cut(template, holeStart)
		out.WriteString(escapeSnippet(literal))
		if !found {
			return out.String()
		}
		var sample string
		sample, template, _ = strings.Cut(rest, holeEnd)
		if sample == "" || numbers[sample] == 0 {
			count++
			numbers[sample] = count
		}
		out.WriteString("${" + strconv.Itoa(numbers[sample]))
		if sample != "" {
			out.WriteString(":" + strings.ReplaceAll(escapeSnippet(sample), "}", `\}`))
		}
		out.WriteString("}")
	}
}

func escapeSnippet(literal string) string {
	return strings.ReplaceAll(strings.ReplaceAll(literal, `\`, `\\`), "$", `\$`)
}
