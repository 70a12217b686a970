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
	for root := range s.Roots {
		if stale.covers(root) {
			s.walk(ctx, root, root, found)
		}
	}
	for path := range stale {
		root := s.rootOf(path)
		isWalkedWithParent := stale.covers(filepath.Dir(path))
		if root == "" || path == root || isWalkedWithParent || workspace.RealPath(path) != path {
			continue
		}
		info, err := os.Stat(path)
		switch {
		case err != nil:
		case info.IsDir() && s.Roots[root].Enters(root, path):
			s.walk(ctx, root, path, found)
		case info.Mode().IsRegular() && s.reaches(root, path):
			found[path] = true
		}
	}
	return found
}

func (s Scope) walk(ctx context.Context, root, dir string, found pathSet) {
	for path, err := range s.Roots[root].Walk(ctx, dir) {
		if err != nil || s.rootOf(path) != root {
			continue
		}
		// A walk that starts below the root does not know all that the root hides.
		if dir == root || s.reaches(root, path) {
			found[path] = true
		}
	}
}

// reaches looks at the name first, since most files that change are none of ours, and the full answer may take git.
func (s Scope) reaches(root, path string) bool {
	configs := s.Roots[root]
	isOurs := config.IsFile(path) || configs.IsToolFile(path)
	return isOurs && configs.RoleOf(root, path) == workspace.Claimed
}
