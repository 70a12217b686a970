package report

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"tooldef/internal/wording"
)

// Plain makes a text safe for one line of a terminal or a CI log, if it does not start the line.
func Plain(s string) string { return string(defuse([]byte(wording.Printable(s)), 0)) }

// ShowPath is Plain for a path, which may start a line. There, GitHub takes :: for a command.
func ShowPath(path string) string {
	if strings.HasPrefix(strings.TrimSpace(path), "::") {
		path = "./" + path
	}
	return Plain(path)
}

// defuse escapes, in dst[from:], what a terminal or a CI runner would obey. It uses JSON's \u escapes,
// so a JSON string keeps its value. Tabs stay.
func defuse(dst []byte, from int) []byte {
	for from < len(dst) && dst[from]-' ' < 0x7f-' ' && dst[from] != '#' {
		from++
	}
	if from == len(dst) {
		return dst
	}
	rest := string(dst[from:])
	dst = dst[:from]
	for at, r := range rest {
		// GitHub and Azure obey ##[ and ##vso[ anywhere in a line.
		startsCommand := r == '#' && (strings.HasPrefix(rest[at:], "##[") || strings.HasPrefix(rest[at:], "##vso["))
		if startsCommand || r != '\t' && unicode.IsControl(r) || r >= '\u061c' && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			dst = fmt.Appendf(dst, `\u%04x`, r)
		} else {
			dst = utf8.AppendRune(dst, r)
		}
	}
	return dst
}
