package main

import (
	"os"
	"path/filepath"
	"slices"

	"go.lsp.dev/uri"

	"tooldef/diagnostics"
	"tooldef/internal/config"
	"tooldef/internal/engine"
	"tooldef/internal/jsontree"
	"tooldef/internal/syntax"
	"tooldef/internal/testing/sample"
	"tooldef/internal/text"
	"tooldef/internal/tooldoc"
)

// An input is one file or many, alone in a folder so that no program finds anything else to read.
type input struct {
	name  string
	dir   string
	files []*file
}

// A file is a text with what the programs must find in it.
type file struct {
	path string // relative to the input's folder
	*engine.Analysis
	index *text.Index
}

func newFile(path, source string) *file {
	settings := config.Settings{Document: tooldoc.Options{Filename: path}, Found: syntax.Of(path).IsSource()}
	return &file{path, engine.Analyze(source, settings), text.NewIndex(source, text.UTF16)}
}

func writeInput(work, name string, files []sample.File) (*input, error) {
	dir, err := os.MkdirTemp(work, "input")
	if err != nil {
		return nil, err
	}
	in := &input{name: name, dir: dir}
	for _, f := range files {
		path := filepath.Join(dir, f.Path)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return nil, err
		}
		if err := os.WriteFile(path, []byte(f.Text), 0o644); err != nil {
			return nil, err
		}
		in.files = append(in.files, newFile(f.Path, f.Text))
	}
	return in, nil
}

// argument names the input on a command line that runs in its folder.
func (in *input) argument() string {
	if len(in.files) > 1 {
		return "."
	}
	return in.files[0].path
}

func (in *input) uri(f *file) uri.URI { return uri.File(filepath.Join(in.dir, f.path)) }

func touching(span text.Span) func(*diagnostics.Diagnostic) bool {
	return func(d *diagnostics.Diagnostic) bool { return d.Span().Touches(span) }
}

// forbidden returns members that the peers' schema refuses: the commonest keywords, in root schemas and parameters.
func (f *file) forbidden() (members []jsontree.Node) {
	for tool := range f.Documents[0].List.Elements() {
		root := tool.Get("input_schema")
		for _, schema := range slices.AppendSeq([]jsontree.Node{root}, root.Get("properties").Members()) {
			for _, key := range []string{"$schema", "$ref", "additionalProperties", "anyOf", "default", "nullable", "pattern"} {
				if member := schema.Get(key); member.Exists() {
					members = append(members, member)
				}
			}
		}
	}
	return members
}
