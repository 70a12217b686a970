package fakeeditor

import (
	"os"
	"path/filepath"
	"strings"

	"go.lsp.dev/uri"
)

// Path returns where a file of the workspace is.
func (e *Editor) Path(name string) string { return filepath.Join(e.Dir, filepath.FromSlash(name)) }

// URI returns the URI of a file. A name with a colon is one already.
func (e *Editor) URI(name string) string {
	if strings.Contains(name, ":") {
		return name
	}
	return string(uri.File(e.Path(name)))
}

// WriteFile writes a file behind the editor's back.
func (e *Editor) WriteFile(name, content string) {
	e.t.Helper()
	e.must(os.MkdirAll(filepath.Dir(e.Path(name)), 0o755))
	e.must(os.WriteFile(e.Path(name), []byte(content), 0o644))
}

// ReadFile returns a file as it is on disk.
func (e *Editor) ReadFile(name string) string {
	e.t.Helper()
	content, err := os.ReadFile(e.Path(name))
	e.must(err)
	return string(content)
}
