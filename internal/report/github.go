package report

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"tooldef/diagnostics"
)

// Annotation is a workflow command that GitHub Actions shows on a pull request.
type Annotation struct {
	Level string // error, warning or notice
	File  string
	// Lines and columns count from 1, and 0 leaves them out.
	Line, EndLine, Column, EndColumn int
	Title, Message                   string
}

// String returns the command, without a line break.
func (a Annotation) String() string {
	const inMessages, inProperties = "%\r\n", "%\r\n:,"
	properties := "file=" + percentEncode(filepath.ToSlash(a.File), inProperties)
	if a.Line > 0 {
		properties += ",line=" + strconv.Itoa(a.Line) + ",endLine=" + strconv.Itoa(a.EndLine)
	}
	if a.Column > 0 && a.Line == a.EndLine { // GitHub takes columns only within one line
		properties += ",col=" + strconv.Itoa(a.Column) + ",endColumn=" + strconv.Itoa(a.EndColumn)
	}
	title, message := percentEncode(a.Title, inProperties), percentEncode(a.Message, inMessages)
	return escape("::" + a.Level + " " + properties + ",title=" + title + "::" + message)
}

// percentEncode encodes the reserved characters, of which % must come first.
func percentEncode(s, reserved string) string {
	for _, r := range reserved {
		if strings.ContainsRune(s, r) {
			s = strings.ReplaceAll(s, string(r), fmt.Sprintf("%%%02X", r))
		}
	}
	return s
}

// githubLayout writes an annotation for each finding.
type githubLayout struct{}

func (githubLayout) add(out *bytes.Buffer, file *indexedFile, d *diagnostics.Diagnostic) {
	a := Annotation{
		Level: level(d.Severity, "notice"),
		File:  file.Name,
		Title: "tooldef (" + d.Rule.Name + ")",
		// The log shows the message alone, so it repeats the place.
		Message: file.location(d.Span().Start) + ": " + d.Message(),
	}
	a.Line, a.Column = file.position(d.Span().Start)
	a.EndLine, a.EndColumn = file.position(d.Span().End)
	writeLine(out, a.String())
}

func (githubLayout) end(*bytes.Buffer) {}

// level names a severity for a format that has one word for all advice.
func level(severity diagnostics.Severity, advice string) string {
	if severity < diagnostics.Warning {
		return advice
	}
	return severity.String()
}
