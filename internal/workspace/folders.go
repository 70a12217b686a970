package workspace

import (
	"path/filepath"
	"strings"
)

// IsWithin reports whether a path is a folder or lies under it.
func IsWithin(path, dir string) bool {
	const separator = string(filepath.Separator)
	if dir == "" {
		return false
	}
	return path == dir || strings.HasPrefix(path, strings.TrimSuffix(dir, separator)+separator)
}

// Innermost returns the deepest of the folders that is or holds a path, or "".
func Innermost(folders []string, path string) (found string) {
	for _, dir := range folders {
		if len(dir) > len(found) && IsWithin(path, dir) {
			found = dir
		}
	}
	return found
}
