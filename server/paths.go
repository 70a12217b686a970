package server

import (
	"iter"
	"path/filepath"
	"strings"

	"go.lsp.dev/uri"
)

// pathOf returns "" for a URI that is not a file.
func pathOf(id uri.URI) string {
	if !id.IsFile() {
		return ""
	}
	return filepath.Clean(id.FsPath())
}

// isInside reports whether a path lies under a folder. The folder itself does not.
func isInside(path, dir string) bool {
	const separator = string(filepath.Separator)
	rest, found := strings.CutPrefix(path, dir)
	return found && dir != "" && rest != "" && (strings.HasPrefix(rest, separator) || strings.HasSuffix(dir, separator))
}

// innermost returns the deepest of the folders that is or holds a path, or "".
func innermost(folders []string, path string) (found string) {
	for _, dir := range folders {
		if len(dir) > len(found) && (path == dir || isInside(path, dir)) {
			found = dir
		}
	}
	return found
}

// upward yields a path and each folder above it.
func upward(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := path; yield(at) && at != filepath.Dir(at); {
			at = filepath.Dir(at)
		}
	}
}

type pathSet map[string]bool

// covers reports whether the set holds a path or a folder above it.
func (set pathSet) covers(path string) bool {
	for at := range upward(path) {
		if set[at] {
			return true
		}
	}
	return false
}
