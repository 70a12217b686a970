package assist

import (
	"strconv"
	"strings"

	"tooldef/internal/jsonedit"
)

// A placeholder is a part of a suggestion that the author types over. Its marks are bytes that UTF-8 never holds,
// so no text from a file can pass for one.
const placeholderStart, placeholderEnd = "\xfe", "\xff"

// placeholder marks a sample. Placeholders with the same sample are typed together.
func placeholder(sample string) string { return placeholderStart + sample + placeholderEnd }

func stringPlaceholder(sample string) jsonedit.Value { return jsonedit.String(placeholder(sample)) }

func rawPlaceholder(sample string) jsonedit.Value { return jsonedit.Raw(placeholder(sample)) }

func openObject() jsonedit.Value { return jsonedit.Raw("{" + placeholder("") + "}") }

func openArray() jsonedit.Value { return jsonedit.Raw("[" + placeholder("") + "]") }

// plainText leaves each placeholder's sample in its place.
func plainText(template string) string {
	return strings.ReplaceAll(strings.ReplaceAll(template, placeholderStart, ""), placeholderEnd, "")
}

// snippet writes a template in the editors' snippet syntax, in which only the placeholders are live.
func snippet(template string) string {
	var out strings.Builder
	numbers, count := map[string]int{}, 0
	for {
		literal, rest, found := strings.Cut(template, placeholderStart)
		out.WriteString(escapeSnippet(literal))
		if !found {
			return out.String()
		}
		var sample string
		sample, template, _ = strings.Cut(rest, placeholderEnd)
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
