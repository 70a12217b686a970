package workspace

import (
	"context"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"
)

// Walk yields the claimed files under a folder in name order, and each tooldef.json, which config.IsFile tells apart.
// It skips what exclude names or git ignores, .git, node_modules, links to folders, pipes and devices.
// A folder that cannot be read is yielded with its error, and the walk goes on. It ends early once ctx is done.
func (c *Configs) Walk(ctx context.Context, root string) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		c.root(root, false).walk(ctx, func(file File) bool { return yield(file.Path, file.Err) })
	}
}

// File is a file that a walk came upon, or a folder that it could not read.
type File struct {
	Path string
	Role Role
	Err  error
}

// walk reports whether the walk goes on.
func (f folder) walk(ctx context.Context, yield func(File) bool) bool {
	entries, err := os.ReadDir(f.path)
	if err != nil && !yield(File{Path: f.path, Err: err}) {
		return false
	}
	f.load(listedIn(entries))
	prefix := strings.TrimSuffix(f.path, string(filepath.Separator)) + string(filepath.Separator)
	for _, entry := range entries {
		if ctx.Err() != nil || !f.visit(ctx, prefix+entry.Name(), entry, yield) {
			return false
		}
	}
	return true
}

func (f *folder) visit(ctx context.Context, path string, entry fs.DirEntry, yield func(File) bool) bool {
	if entry.IsDir() {
		inner, isEntered := f.subfolder(path)
		return !isEntered || inner.walk(ctx, yield)
	}
	switch role := f.roleOf(path); {
	// A link is no candidate: what it leads to is found under its own name, or is not this project's.
	case role == Claimed && isFile(path, entry), role == Candidate && entry.Type().IsRegular():
		return yield(File{Path: path, Role: role})
	default:
		return true
	}
}

// isFile reports whether an entry is a regular file or a link to one.
func isFile(path string, entry fs.DirEntry) bool {
	if entry.Type()&fs.ModeSymlink == 0 {
		return entry.Type().IsRegular()
	}
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// RoleOf returns what a search of root would make of a file, which need not exist.
func (c *Configs) RoleOf(root, path string) Role {
	f, isEntered := c.descend(root, filepath.Dir(path))
	if !isEntered {
		return Skipped
	}
	return f.roleOf(path)
}

// Enters reports whether a search of root would enter a folder.
func (c *Configs) Enters(root, dir string) bool {
	_, isEntered := c.descend(root, dir)
	return isEntered
}

// descend takes a walk's steps from root straight to one folder.
func (c *Configs) descend(root, dir string) (f folder, isEntered bool) {
	switch parent := filepath.Dir(dir); dir {
	case root:
		f, isEntered = c.root(root, true), true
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
