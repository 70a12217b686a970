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
