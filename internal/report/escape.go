package report

import (
	"fmt"
	"strings"
	"unicode"

	"tooldef/internal/wording"
)

// Plain makes a text safe for one line of a terminal or a CI log, if it does not start the line.
func Plain(s string) string { return escape(wording.Printable(s)) }

// ShowPath is Plain for a path, which may start a line. There, GitHub takes :: for a command.
func ShowPath(path string) string {
	if strings.HasPrefix(strings.TrimSpace(path), "::") {
		path = "./" + path
	}
	return Plain(path)
}

// escape replaces what a terminal or a CI runner would obey. It uses JSON's \u escapes,
// so a JSON string keeps its value. Tabs stay.
func escape(s string) string {
	if isPlainASCII(s) {
		return s
	}
	var escaped strings.Builder
	for at, r := range s {
		if isControl(r) || startsCICommand(s[at:]) {
			fmt.Fprintf(&escaped, `\u%04x`, r)
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}

// isPlainASCII spares nearly all text the look at each character's class.
func isPlainASCII(s string) bool {
	for i := range len(s) {
		if s[i] < ' ' || s[i] > '~' {
			return false
		}
	}
	return !strings.Contains(s, "##")
}

func isControl(r rune) bool {
	return r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// startsCICommand finds what GitHub and Azure obey anywhere in a line.
func startsCICommand(s string) bool {
	return strings.HasPrefix(s, "##[") || strings.HasPrefix(s, "##vso[")
}
