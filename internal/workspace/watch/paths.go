package watch

import (
	"iter"
	"path/filepath"
)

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

// upward yields a path and each folder above it.
func upward(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(path) && path != filepath.Dir(path) {
			path = filepath.Dir(path)
		}
	}
}
