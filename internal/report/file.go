package report

import (
	"cmp"
	"strconv"

	"tooldef/diagnostics"
	"tooldef/internal/fix"
	"tooldef/internal/jsontree"
	"tooldef/internal/text"
	"tooldef/internal/tooldoc"
)

// File is a text with its findings.
type File struct {
	Name, Source string
	// RepositoryPath, if set, stands for Name in annotations and SARIF.
	RepositoryPath string
	Diagnostics    []*diagnostics.Diagnostic
	// OnFix is what --fix would apply. It is nil if --fix leaves the file alone.
	OnFix *fix.Selection
	// IsLive marks a server's answer, to which no fix can be applied.
	IsLive bool

	// Verdicts rest also on the lists of tools, and on the findings that the settings hide.
	Documents []*tooldoc.Document
	Hidden    []*diagnostics.Diagnostic
}

func (f *File) nameInRepository() string { return cmp.Or(f.RepositoryPath, f.Name) }

// indexedFile is a File with what every finding in it needs.
type indexedFile struct {
	File
	index     *text.Index
	shownName string
	// A tool's findings come together, so its place is kept for the next.
	lastTool  *tooldoc.Tool
	lastPlace string
}

func newIndexedFile(file File) *indexedFile {
	return &indexedFile{File: file, index: text.NewFileIndex(file.Source, text.UTF32), shownName: ShowPath(file.Name)}
}

// position returns where an offset is, in lines and characters from 1.
func (f *indexedFile) position(offset int) (line, column int) {
	position := f.index.Position(offset)
	return position.Line + 1, position.Column + 1
}

// location returns file:line:column.
func (f *indexedFile) location(offset int) string { return string(f.appendLocation(nil, offset)) }

func (f *indexedFile) appendLocation(dst []byte, offset int) []byte {
	line, column := f.position(offset)
	dst = append(dst, f.shownName...)
	dst = strconv.AppendInt(append(dst, ':'), int64(line), 10)
	return strconv.AppendInt(append(dst, ':'), int64(column), 10)
}

func (f *indexedFile) placeOf(d *diagnostics.Diagnostic) string {
	if d.Tool != f.lastTool {
		f.lastTool, f.lastPlace = d.Tool, placeInList(d.Tool)
	}
	return f.lastPlace
}

// placeInList names a tool as an API's error does: tools.37. It returns "" unless the tool stands in a list.
func placeInList(tool *tooldoc.Tool) string {
	if tool == nil || tool.Entry.Parent().Kind() != jsontree.Array {
		return ""
	}
	return tool.Place()
}

func (f *indexedFile) locationWithPlace(d *diagnostics.Diagnostic) string {
	return withPlace(f.location(d.Span().Start), f.placeOf(d))
}

func (f *indexedFile) appendMessageWithPlace(dst []byte, d *diagnostics.Diagnostic) []byte {
	dst = d.AppendMessage(dst)
	if d.Tool != nil && cmp.Or(d.Tool.Name, d.Tool.NameExpression()) == "" {
		return dst // the message names the tool by its place
	}
	return appendPlace(dst, f.placeOf(d))
}

func appendPlace(dst []byte, place string) []byte {
	if place == "" {
		return dst
	}
	dst = append(dst, " ("...)
	dst = append(dst, Plain(place)...)
	return append(dst, ')')
}

func withPlace(s, place string) string { return string(appendPlace([]byte(s), place)) }
