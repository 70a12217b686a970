package report

import (
	"bytes"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/jsontree"
	"tooldef/internal/text"
	"tooldef/internal/version"
)

const sarifStart = `{"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", ` +
	`"runs": [{"columnKind": "unicodeCodePoints", "results": `

// sarifLayout writes SARIF 2.1.0. The rules come after the results, so that it can stream and list only those in use.
type sarifLayout struct {
	results objectLines
	rules   []*diagnostics.Rule
	file    sarifFile
}

func (l *sarifLayout) add(out *bytes.Buffer, file *indexedFile, d *diagnostics.Diagnostic) {
	if l.file.indexedFile != file {
		l.file = newSARIFFile(file)
	}
	if !slices.Contains(l.rules, d.Rule) {
		l.rules = append(l.rules, d.Rule)
	}
	if !l.results.started {
		out.WriteString(sarifStart)
	}
	l.results.write(out, func(w *jsonWriter) {
		w.string("ruleId", d.Rule.Name)
		w.number("ruleIndex", slices.Index(l.rules, d.Rule))
		w.string("level", level(d.Severity, "note"))
		writeMessage(w, "message", d.Message())
		l.file.writeLocations(w, d)
		if before := out.Len(); !file.IsLive && l.file.hasRoomForFix(d.Rule) {
			work := l.file.writeBestFix(w, d)
			l.file.fixCost[d.Rule] += work + out.Len() - before
		}
		w.object("properties", func() {
			w.string("pointer", d.Pointer())
			if place := file.placeOf(d); place != "" {
				w.string("place", place)
			}
		})
	})
}

func (l *sarifLayout) end(out *bytes.Buffer) {
	if !l.results.started {
		out.WriteString(sarifStart)
	}
	l.results.end(out)
	out.WriteString(`, "tool": {"driver": {"name": "tooldef", "version": ` + jsontree.Quote(version.String()) + `, "rules": `)
	var rules objectLines
	for _, rule := range l.rules {
		rules.write(out, func(w *jsonWriter) {
			w.string("id", rule.Name)
			writeMessage(w, "shortDescription", rule.Summary)
			writeMessage(w, "fullDescription", rule.Why)
			writeMessage(w, "help", rule.Why+` For more, run "tooldef rule `+rule.Name+`".`)
			w.object("defaultConfiguration", func() { w.string("level", level(rule.Severity, "note")) })
		})
	}
	rules.end(out)
	writeLine(out, "}}}]}")
}

// writeMessage keeps text as text: even in a plain message, SARIF reads {0} as a placeholder and [a](b) as a link.
func writeMessage(w *jsonWriter, key, message string) {
	if strings.Contains(message, "](") {
		message = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(message)
	}
	message = strings.ReplaceAll(strings.ReplaceAll(message, "{", "{{"), "}", "}}")
	w.object(key, func() { w.string("text", message) })
}

// sarifFile writes the parts of a result that point into a file.
type sarifFile struct {
	*indexedFile
	uri string
	// fixCost counts, for each rule's fixes so far, the work of planning them and the bytes written.
	fixCost map[*diagnostics.Rule]int
}

func newSARIFFile(file *indexedFile) sarifFile {
	name := file.nameInRepository()
	location := url.URL{Path: filepath.ToSlash(name)}
	if filepath.IsAbs(name) {
		location = url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(location.Path, "/")}
	}
	return sarifFile{indexedFile: file, uri: location.String(), fixCost: map[*diagnostics.Rule]int{}}
}

func (f sarifFile) writeLocations(w *jsonWriter, d *diagnostics.Diagnostic) {
	w.arrayOfOne("locations", func() { f.writeLocation(w, d.Span()) })
	if d.Related != nil {
		w.arrayOfOne("relatedLocations", func() {
			w.number("id", 1)
			f.writeLocation(w, d.Related.Span)
			writeMessage(w, "message", d.Related.Message)
		})
	}
}

// hasRoomForFix keeps time and output in line with the file, where the fix of each of many references would edit them all.
func (f sarifFile) hasRoomForFix(rule *diagnostics.Rule) bool {
	return f.fixCost[rule] < 64<<10+8*len(f.Source)
}

// writeBestFix returns the cost of the fix's plan.
func (f sarifFile) writeBestFix(w *jsonWriter, d *diagnostics.Diagnostic) int {
	fixes := d.AllFixes()
	if len(fixes) == 0 {
		return 0
	}
	best, plan := fixes[0], fixes[0].Plan()
	edits := plan.Edits()
	if len(edits) == 0 {
		return plan.Cost()
	}
	safety := "unsafe"
	if best.Safety == diagnostics.Safe {
		safety = "safe"
	}
	w.arrayOfOne("fixes", func() {
		w.object("properties", func() { w.string("safety", safety) })
		writeMessage(w, "description", best.Title)
		w.arrayOfOne("artifactChanges", func() { f.writeChange(w, edits) })
	})
	return plan.Cost()
}

func (f sarifFile) writeChange(w *jsonWriter, edits []text.Edit) {
	f.writeArtifact(w)
	w.array("replacements", func() {
		for _, edit := range edits {
			w.object(element, func() {
				f.writeRegion(w, "deletedRegion", edit.Span)
				w.object("insertedContent", func() { w.string("text", edit.NewText) })
			})
		}
	})
}

func (f sarifFile) writeLocation(w *jsonWriter, span text.Span) {
	w.object("physicalLocation", func() {
		f.writeArtifact(w)
		f.writeRegion(w, "region", span)
	})
}

func (f sarifFile) writeArtifact(w *jsonWriter) {
	w.object("artifactLocation", func() { w.string("uri", f.uri) })
}

func (f sarifFile) writeRegion(w *jsonWriter, key string, span text.Span) {
	line, column := f.position(span.Start)
	endLine, endColumn := f.position(span.End)
	w.object(key, func() {
		w.number("startLine", line)
		w.number("startColumn", column)
		w.number("endLine", endLine)
		w.number("endColumn", endColumn)
	})
}
