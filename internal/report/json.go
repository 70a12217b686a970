package report

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsontree"
	"tooldef/internal/text"
)

// jsonLayout writes one array, with a line for each finding.
type jsonLayout struct{ started bool }

func (l *jsonLayout) finding(dst []byte, file *located, d *diagnostics.Diagnostic) []byte {
	separator := "[\n  "
	if l.started {
		separator = ",\n  "
	}
	dst = appendString(append(dst, separator...), `{"file": `, file.Name)
	dst = appendRange(append(dst, ", "...), file, d.Span())
	dst = appendString(dst, `, "severity": `, d.Severity.String())
	dst = appendString(dst, `, "rule": `, d.Rule.Name)
	dst = appendString(dst, `, "message": `, d.Message())
	dst = appendString(dst, `, "pointer": `, d.Pointer())
	if d.Tool != nil && d.Tool.Name != "" {
		dst = appendString(dst, `, "tool": `, d.Tool.Name)
	}
	if parameter := d.Parameter(); parameter != "" {
		dst = appendString(dst, `, "parameter": `, parameter)
	}
	if d.Related != nil {
		dst = appendRange(append(dst, `, "related": {`...), file, d.Related.Span)
		dst = append(appendString(dst, `, "message": `, d.Related.Message), '}')
	}
	l.started = true
	return append(dst, '}')
}

func (l *jsonLayout) end(dst []byte) []byte {
	if l.started {
		return append(dst, "\n]\n"...)
	}
	return append(dst, "[]\n"...)
}

func appendRange(dst []byte, file *located, span text.Span) []byte {
	line, column := file.at(span.Start)
	endLine, endColumn := file.at(span.End)
	dst = appendNumber(appendNumber(dst, `"line": `, line), `, "column": `, column)
	return appendNumber(appendNumber(dst, `, "endLine": `, endLine), `, "endColumn": `, endColumn)
}

// appendString writes a prefix, and then a JSON string that is also safe to print.
func appendString(dst []byte, prefix, value string) []byte {
	dst = append(dst, prefix...)
	return defuse(jsontree.AppendQuote(dst, value), len(dst))
}
