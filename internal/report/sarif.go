package report

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/text"
	"tooldef/internal/version"
)

const sarifStart = `{"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", ` +
	`"runs": [{"columnKind": "unicodeCodePoints", "results": [`

// sarifLayout writes SARIF 2.1.0. The rules come after the results, so that it can stream and list only those in use.
type sarifLayout struct {
	rules []*diagnostics.Rule
}

func (l *sarifLayout) finding(dst []byte, file *located, d *diagnostics.Diagnostic) []byte {
	separator := ","
	if len(l.rules) == 0 {
		separator = sarifStart
	}
	rules, artifact := l.rules, `"artifactLocation": {"uri": "`+artifactURI(file.Name)+`"}`
	if !slices.Contains(rules, d.Rule) {
		rules = append(rules, d.Rule)
	}
	dst = appendString(append(dst, separator...), "\n"+`  {"ruleId": `, d.Rule.Name)
	dst = appendNumber(dst, `, "ruleIndex": `, slices.Index(rules, d.Rule))
	dst = appendString(dst, `, "level": `, level(d.Severity, "note"))
	dst = appendText(dst, "message", withoutLinks(d.Message()))
	dst = append(appendLocation(append(dst, `, "locations": [{`...), artifact, file, d.Span()), "}]"...)
	if d.Related != nil {
		dst = appendLocation(append(dst, `, "relatedLocations": [{"id": 1, `...), artifact, file, d.Related.Span)
		dst = append(appendText(dst, "message", withoutLinks(d.Related.Message)), "}]"...)
	}
	if fixes := d.AllFixes(); len(fixes) > 0 {
		dst = appendFix(dst, artifact, file, fixes[0])
	}
	l.rules = rules
	return append(appendString(dst, `, "properties": {"pointer": `, d.Pointer()), "}}"...)
}

func (l *sarifLayout) end(dst []byte) []byte {
	if len(l.rules) == 0 {
		dst = append(dst, sarifStart...)
	}
	dst = appendString(dst, "\n"+`], "tool": {"driver": {"name": "tooldef", "version": `, version.String())
	dst = append(dst, `, "rules": [`...)
	for i, rule := range l.rules {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = appendString(dst, "\n"+`  {"id": `, rule.Name)
		dst = appendText(appendText(dst, "shortDescription", rule.Summary), "fullDescription", rule.Why)
		dst = appendText(dst, "help", rule.Why+` For more, run "tooldef rule `+rule.Name+`".`)
		dst = append(appendString(dst, `, "defaultConfiguration": {"level": `, level(rule.Severity, "note")), "}}"...)
	}
	return append(dst, "\n]}}}]}\n"...)
}

func appendFix(dst []byte, artifact string, file *located, fix diagnostics.Fix) []byte {
	edits := fix.Edits()
	if len(edits) == 0 {
		return dst
	}
	safety := "unsafe"
	if fix.Safety == diagnostics.Safe {
		safety = "safe"
	}
	dst = append(appendString(dst, `, "fixes": [{"properties": {"safety": `, safety), '}')
	dst = appendText(dst, "description", withoutLinks(fix.Title))
	dst = append(append(append(dst, `, "artifactChanges": [{`...), artifact...), `, "replacements": [`...)
	for i, edit := range edits {
		if i > 0 {
			dst = append(dst, ", "...)
		}
		dst = appendRegion(append(dst, `{"deletedRegion": `...), file, edit.Span)
		dst = append(appendText(dst, "insertedContent", edit.NewText), '}')
	}
	return append(dst, "]}]}]"...)
}

// appendText writes a further member that holds an object with a text.
func appendText(dst []byte, key, value string) []byte {
	return append(appendString(appendString(dst, ", ", key), `: {"text": `, value), '}')
}

func appendLocation(dst []byte, artifact string, file *located, span text.Span) []byte {
	dst = append(append(append(dst, `"physicalLocation": {`...), artifact...), `, "region": `...)
	return append(appendRegion(dst, file, span), '}')
}

func appendRegion(dst []byte, file *located, span text.Span) []byte {
	line, column := file.at(span.Start)
	endLine, endColumn := file.at(span.End)
	dst = appendNumber(appendNumber(dst, `{"startLine": `, line), `, "startColumn": `, column)
	return append(appendNumber(appendNumber(dst, `, "endLine": `, endLine), `, "endColumn": `, endColumn), '}')
}

// withoutLinks keeps a name such as [a](b) from becoming a link, which SARIF allows even in plain text.
func withoutLinks(message string) string {
	if !strings.Contains(message, "](") {
		return message
	}
	return strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(message)
}

func artifactURI(name string) string {
	location := url.URL{Path: filepath.ToSlash(name)}
	if filepath.IsAbs(name) {
		location = url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(location.Path, "/")}
	}
	return location.String()
}
