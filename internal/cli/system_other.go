//go:build !windows

package cli

import (
	"io/fs"
	"os"
)

// enableColor reports whether the file is a terminal.
func enableColor(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Mode()&fs.ModeCharDevice != 0
}

// expandWildcards has nothing to do where the shell does it.
func expandWildcards(paths []string) []string { return paths }
