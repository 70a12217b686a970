package report

import (
	"bytes"
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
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

// githubLayout writes an annotation for each finding. GitHub keeps only the first ten of each level, so the gravest go first.
type githubLayout struct{ annotations []rankedAnnotation }

type rankedAnnotation struct {
	command  string
	severity diagnostics.Severity
	urgency  int
}

func (l *githubLayout) add(_ *bytes.Buffer, file *indexedFile, d *diagnostics.Diagnostic) {
	a := Annotation{
		Level: level(d.Severity, "notice"),
		File:  file.nameInRepository(),
		Title: "tooldef (" + d.Rule.Name + ")",
		// The log shows the message alone, so it repeats the place.
		Message: string(file.appendMessageWithPlace([]byte(file.location(d.Span().Start)+": "), d)),
	}
	a.Line, a.Column = file.position(d.Span().Start)
	a.EndLine, a.EndColumn = file.position(d.Span().End)
	l.annotations = append(l.annotations, rankedAnnotation{a.String(), d.Severity, urgency(d)})
}

// urgency ranks the findings of one severity: a target's objection, then a mistake, then a house style.
func urgency(d *diagnostics.Diagnostic) int {
	switch {
	case d.Objection.Exists():
		return 2
	case d.Rule.Group == "":
		return 1
	}
	return 0
}

func (l *githubLayout) end(out *bytes.Buffer) {
	slices.SortStableFunc(l.annotations, func(a, b rankedAnnotation) int {
		return cmp.Or(cmp.Compare(b.severity, a.severity), cmp.Compare(b.urgency, a.urgency))
	})
	size := 0
	for _, annotation := range l.annotations {
		size += len(annotation.command) + len("\n")
	}
	out.Grow(size)
	for _, annotation := range l.annotations {
		writeLine(out, annotation.command)
	}
}

// level names a severity for a format that has one word for all advice.
func level(severity diagnostics.Severity, advice string) string {
	if severity < diagnostics.Warning {
		return advice
	}
	return severity.String()
}
