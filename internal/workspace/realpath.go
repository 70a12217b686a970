package workspace

import (
	"os"
	"path/filepath"
)

// RealPath returns the one spelling of an absolute path: through no link to a folder, and in the letter case that is
// on disk. What does not exist stays as it is spelt, and so does a link to a file, whose name may be what claims it.
func RealPath(path string) string {
	if isFolderOrPlainFile(path) {
		if resolved, err := resolve(path); err == nil {
			return resolved
		}
	}
	parent := filepath.Dir(path)
	if parent == path {
		return path
	}
	return filepath.Join(RealPath(parent), filepath.Base(path))
}

func isFolderOrPlainFile(path string) bool {
	if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() {
		return true
	}
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
