package report

import (
	"bytes"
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

// writeEscaped writes a text as escape returns it.
func writeEscaped(out *bytes.Buffer, text []byte) {
	if isPlainASCII(text) {
		out.Write(text)
	} else {
		out.WriteString(escape(string(text)))
	}
}

// isPlainASCII spares nearly all text the look at each character's class.
func isPlainASCII[Text string | []byte](text Text) bool {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '#' {
			return false
		}
	}
	return true
}

func isControl(r rune) bool {
	if r <= unicode.MaxLatin1 {
		return r != '\t' && unicode.IsControl(r)
	}
	return unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// startsCICommand finds what GitHub and Azure obey anywhere in a line.
func startsCICommand(s string) bool {
	return strings.HasPrefix(s, "##[") || strings.HasPrefix(s, "##vso[")
}
