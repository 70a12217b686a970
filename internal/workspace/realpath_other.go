//go:build !darwin

package workspace

import "path/filepath"

// resolve follows links. On Windows it also corrects letter case and short names.
func resolve(path string) (string, error) { return filepath.EvalSymlinks(path) }
