package diagnostics

import (
	"strings"

	"tooldef/internal/wording"
)

// Message returns the whole text of the finding. Text from the file is quoted and escaped in it.
func (d *Diagnostic) Message() string { return string(d.AppendMessage(make([]byte, 0, 256))) }

// AppendMessage appends Message() to dst.
func (d *Diagnostic) AppendMessage(dst []byte) []byte {
	dst = d.appendProblem(dst)
	if d.Objection.Exists() {
		dst = append(append(dst, ", so "...), d.Objection.String()...)
	} else if d.Effect != "" {
		dst = append(append(dst, ", so "...), d.Effect...)
	}
	if d.Remedy != "" {
		dst = append(append(dst, ". "...), d.Remedy...)
	}
	if dst[len(dst)-1] == '?' {
		return dst
	}
	return append(dst, '.')
}

func (d *Diagnostic) appendProblem(dst []byte) []byte {
	if d.Tool != nil {
		return append(d.appendSubject(dst), d.Problem...)
	}
	// The problem starts the sentence. Any first word but an article may be a key, whose spelling must stay.
	if rest, found := strings.CutPrefix(d.Problem, "the "); found {
		return append(dst, "The "+rest...)
	}
	if rest, found := strings.CutPrefix(d.Problem, "a "); found {
		return append(dst, "A "+rest...)
	}
	return append(dst, d.Problem...)
}

func (d *Diagnostic) appendSubject(dst []byte) []byte {
	switch {
	case d.Tool.Name != "":
		dst = wording.AppendQuote(append(dst, "Tool "...), d.Tool.Name)
	case d.Tool.NameExpression() != "":
		dst = wording.AppendQuote(append(dst, "The tool named by "...), d.Tool.NameExpression())
	default:
		dst = wording.AppendQuote(append(dst, "The tool at "...), d.Tool.Place())
	}
	if path := d.Parameter(); path != "" {
		switch {
		case d.Schema.Definition() != nil:
			dst = append(dst, ", definition "...)
		case d.Tool.IsOutput:
			dst = append(dst, ", output "...)
		default:
			dst = append(dst, ", parameter "...)
		}
		dst = wording.AppendQuote(dst, path)
	}
	return append(dst, ": "...)
}
