package workspace

import (
	"context"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"
)

// Walk yields the tool files under a folder in name order, and each tooldef.json, which config.IsFile tells apart.
// It skips what exclude names or git ignores, .git, node_modules, links to folders, pipes and devices.
// A folder that cannot be read is yielded with its error, and the walk goes on. It ends early once ctx is done.
func (c *Configs) Walk(ctx context.Context, root string) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) { c.root(root).walk(ctx, yield) }
}

// walk reports whether the walk goes on.
func (f folder) walk(ctx context.Context, yield func(string, error) bool) bool {
	entries, err := os.ReadDir(f.path)
	if err != nil && !yield(f.path, err) {
		return false
	}
	f.load(listedIn(entries))
	prefix := strings.TrimSuffix(f.path, string(filepath.Separator)) + string(filepath.Separator)
	for _, entry := range entries {
		if ctx.Err() != nil {
			return false
		}
		path, goesOn := prefix+entry.Name(), true
		if entry.IsDir() {
			if inner, isEntered := f.subfolder(path); isEntered {
				goesOn = inner.walk(ctx, yield)
			}
		} else if f.takes(path) && isFile(path, entry) {
			goesOn = yield(path, nil)
		}
		if !goesOn {
			return false
		}
	}
	return true
}

// isFile reports whether an entry is a regular file or a link to one.
func isFile(path string, entry fs.DirEntry) bool {
	if entry.Type()&fs.ModeSymlink == 0 {
		return entry.Type().IsRegular()
	}
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// Reaches reports whether a walk of root would yield a file, which need not exist.
func (c *Configs) Reaches(root, path string) bool {
	f, isEntered := c.descend(root, filepath.Dir(path))
	return isEntered && f.takes(path)
}

// IsIgnored reports whether git's patterns, .git or node_modules hide a path from a walk of root.
// A path outside root is not hidden.
func IsIgnored(root, path string, isFolder bool) bool {
	if relative, err := filepath.Rel(root, path); err != nil || relative == "." || !filepath.IsLocal(relative) {
		return false
	}
	withoutConfig := Configs{Fixed: &ConfigFile{}}
	if isFolder {
		_, isEntered := withoutConfig.descend(root, path)
		return !isEntered
	}
	f, isEntered := withoutConfig.descend(root, filepath.Dir(path))
	return !isEntered || f.ignores.hidesFile(path)
}

// descend takes a walk's steps from root straight to one folder.
func (c *Configs) descend(root, dir string) (f folder, isEntered bool) {
	switch parent := filepath.Dir(dir); dir {
	case root:
		f, isEntered = c.root(root), true
	case parent: // it lies outside root
		return folder{}, false
	default:
		if f, isEntered = c.descend(root, parent); isEntered {
			f, isEntered = f.subfolder(dir)
		}
	}
	if isEntered {
		f.load(existsIn(dir))
	}
	return f, isEntered
}
