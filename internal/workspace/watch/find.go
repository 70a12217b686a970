package watch

import (
	"context"
	"os"
	"path/filepath"

	"tooldef/internal/config"
	"tooldef/internal/workspace"
)

// find returns the tool files and configs that are stale, or lie in a folder that is.
func (s Scope) find(ctx context.Context, stale pathSet) pathSet {
	found := pathSet{}
	for _, root := range s.Roots {
		if stale.covers(root) {
			s.walk(ctx, root, root, found)
		}
	}
	for path := range stale {
		root := s.rootOf(path)
		if root == "" || path == root || stale.covers(filepath.Dir(path)) {
			continue
		}
		info, err := os.Lstat(path)
		switch {
		case err != nil:
		case info.IsDir():
			if !workspace.IsIgnored(root, path, true) {
				s.walk(ctx, root, path, found)
			}
		case config.IsFile(path), s.Configs[root].IsToolFile(path):
			if isVisible(root, path) {
				found[path] = true
			}
		}
	}
	return found
}

func (s Scope) walk(ctx context.Context, root, dir string, found pathSet) {
	for path, err := range s.Configs[root].Walk(ctx, dir) {
		if err != nil || s.rootOf(path) != root {
			continue
		}
		// A walk that starts below the root does not know all that the root hides.
		if dir == root || isVisible(root, path) {
			found[path] = true
		}
	}
}

// isVisible reports whether a walk of the root would yield a tool file or config.
func isVisible(root, path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	if config.IsFile(path) { // it governs its folder even if git ignores it
		return !workspace.IsIgnored(root, filepath.Dir(path), true)
	}
	return !workspace.IsIgnored(root, path, false)
}
