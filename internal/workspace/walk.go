package workspace

import (
	"context"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tooldef/internal/config"
)

// Walk yields the tool files under a folder in name order, and each tooldef.json, which config.IsFile tells apart.
// It skips what exclude or .gitignore names, .git, node_modules, links to folders, pipes and devices.
// A folder that cannot be read is yielded with its error, and the walk goes on. It ends early once ctx is done.
func (c *Configs) Walk(ctx context.Context, root string) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		w := walker{ctx: ctx, configs: c, yield: yield}
		w.folder(root, c.layered(root), ignoresAbove(root))
	}
}

type walker struct {
	ctx     context.Context
	configs *Configs
	yield   func(string, error) bool
}

// folder reports whether the walk goes on.
func (w *walker) folder(dir string, choices config.Config, ignores *ignoreFile) bool {
	if w.ctx.Err() != nil {
		return false
	}
	entries, err := os.ReadDir(dir)
	if err != nil && !w.yield(dir, err) {
		return false
	}
	if lists(entries, gitFolder) {
		ignores = nil // another repository's patterns do not reach into this one
	}
	if lists(entries, IgnoreFileName) {
		ignores = ignores.with(dir)
	}
	if lists(entries, config.FileName) {
		choices = w.configs.layered(dir)
	}
	prefix := strings.TrimSuffix(dir, string(filepath.Separator)) + string(filepath.Separator)
	for _, entry := range entries {
		path := prefix + entry.Name()
		if entry.IsDir() {
			if !ignores.hides(path, true) && !choices.Exclude.Match(path) && !w.folder(path, choices, ignores) {
				return false
			}
			continue
		}
		isWanted := entry.Name() == config.FileName || choices.Covers(path) && !ignores.hides(path, false)
		if isWanted && isFile(path, entry) && (w.ctx.Err() != nil || !w.yield(path, nil)) {
			return false
		}
	}
	return true
}

func lists(sorted []fs.DirEntry, name string) bool {
	_, found := slices.BinarySearchFunc(sorted, name, func(entry fs.DirEntry, name string) int {
		return strings.Compare(entry.Name(), name)
	})
	return found
}

// isFile reports whether an entry is a regular file or a link to one.
func isFile(path string, entry fs.DirEntry) bool {
	if entry.Type()&fs.ModeSymlink == 0 {
		return entry.Type().IsRegular()
	}
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
