package report

import (
	"fmt"
	"path/filepath"
	"strings"

	"tooldef/diagnostics"
)

// githubLayout writes the workflow commands that GitHub Actions turns into annotations.
type githubLayout struct{}

func (githubLayout) finding(dst []byte, file *located, d *diagnostics.Diagnostic) []byte {
	line, column := file.at(d.Span().Start)
	endLine, endColumn := file.at(d.Span().End)
	dst = append(append(dst, "::"...), level(d.Severity, "notice")...)
	dst = appendPercentEncoded(append(dst, " file="...), filepath.ToSlash(file.Name), "%\r\n:,")
	dst = appendNumber(appendNumber(dst, ",line=", line), ",endLine=", endLine)
	if line == endLine { // GitHub takes columns only within one line
		dst = appendNumber(appendNumber(dst, ",col=", column), ",endColumn=", endColumn)
	}
	dst = append(append(append(dst, ",title=tooldef ("...), d.Rule.Name...), ")::"...)
	// The log shows the message alone, so it repeats the place.
	message := d.AppendMessage(append(appendPlace(make([]byte, 0, 512), file, d.Span().Start), ": "...))
	return append(appendPercentEncoded(dst, string(message), "%\r\n"), '\n')
}

func (githubLayout) end(dst []byte) []byte { return dst }

// level names a severity for a format that has one word for all advice.
func level(severity diagnostics.Severity, advice string) string {
	if severity < diagnostics.Warning {
		return advice
	}
	return severity.String()
}

func appendPercentEncoded(dst []byte, s, reserved string) []byte {
	start := len(dst)
	for at := strings.IndexAny(s, reserved); at >= 0; at = strings.IndexAny(s, reserved) {
		dst, s = fmt.Appendf(append(dst, s[:at]...), "%%%02X", s[at]), s[at+1:]
	}
	return defuse(append(dst, s...), start)
}
