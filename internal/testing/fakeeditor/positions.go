package fakeeditor

import (
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

func (e *Editor) rangeIn(text string, start, end int) Object {
	return Object{"start": e.positionIn(text, start), "end": e.positionIn(text, end)}
}

func (e *Editor) positionIn(text string, offset int) Object {
	before := text[:offset]
	column := 0
	for _, r := range before[strings.LastIndexAny(before, "\r\n")+1:] {
		column += e.width(r)
	}
	lineBreaks := strings.Count(before, "\n") + strings.Count(before, "\r") - strings.Count(before, "\r\n")
	return Object{"line": lineBreaks, "character": column}
}

func (e *Editor) width(r rune) int {
	switch e.encoding {
	case "utf-8":
		return utf8.RuneLen(r)
	case "utf-32":
		return 1
	}
	return utf16.RuneLen(r)
}

type line struct {
	start int
	text  string // without its ending
}

func lines(text string) (all []line) {
	for start := 0; ; start++ {
		length := strings.IndexAny(text[start:], "\r\n")
		if length < 0 {
			return append(all, line{start, text[start:]})
		}
		all = append(all, line{start, text[start : start+length]})
		start += length
		if strings.HasPrefix(text[start:], "\r\n") {
			start++
		}
	}
}

func (e *Editor) spanIn(all []line, span gjson.Result) (start, end int, err error) {
	start, end = e.offsetIn(all, span.Get("start")), e.offsetIn(all, span.Get("end"))
	if start < 0 || end < start {
		return 0, 0, fmt.Errorf("the range %s is not in the text", span.Raw)
	}
	return start, end, nil
}

// offsetIn is stricter than real editors: it returns -1 for a position that is not exactly in the text.
func (e *Editor) offsetIn(all []line, position gjson.Result) int {
	number, column := int(position.Get("line").Int()), int(position.Get("character").Int())
	if !position.Exists() || number >= len(all) {
		return -1
	}
	for offset, r := range all[number].text + "\n" {
		if column == 0 {
			return all[number].start + offset
		}
		column -= e.width(r)
	}
	return -1
}
