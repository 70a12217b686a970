package cli

import (
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/windows"
)

// enableColor has a console obey escape sequences, and reports whether the file is a console that now does.
func enableColor(file *os.File) bool {
	console := windows.Handle(file.Fd())
	var mode uint32
	if windows.GetConsoleMode(console, &mode) != nil {
		return false
	}
	return windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}

// expandWildcards does for * and ? what cmd and PowerShell leave to the program. A pattern with no match stays.
func expandWildcards(paths []string) (expanded []string) {
	for _, path := range paths {
		var matches []string
		if strings.ContainsAny(path, "*?") {
			matches, _ = filepath.Glob(strings.ReplaceAll(path, "[", "[[]")) // on Windows a bracket is part of the name
		}
		if matches == nil {
			matches = []string{path}
		}
		expanded = append(expanded, matches...)
	}
	return expanded
}
