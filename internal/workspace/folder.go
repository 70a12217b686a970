package workspace

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tooldef/internal/config"
)

// folder is what a walk knows inside one folder.
type folder struct {
	configs *Configs
	path    string
	config  config.Config
	ignores ignores
	// discovers is set where files that nothing claims are looked into.
	discovers bool
}

// root returns the folder at which a walk starts. It is searched even if it is ignored itself.
func (c *Configs) root(path string, discovers bool) folder {
	f := folder{configs: c, path: path, config: c.layered(path), discovers: discovers}
	for _, above := range foldersFromRepository(path) {
		f.ignores = f.ignoresIn(above, existsIn(above))
	}
	return f
}

// foldersFromRepository lists the folders from the repository's root down to a folder's parent.
// Outside a repository there are none.
func foldersFromRepository(dir string) (folders []string) {
	for root := RepositoryRoot(dir); root != "" && dir != root; {
		dir = filepath.Dir(dir)
		folders = append(folders, dir)
	}
	slices.Reverse(folders)
	return folders
}

// load reads the folder's own config and ignore files. has reports whether the folder has an entry.
func (f *folder) load(has func(name string) bool) {
	f.ignores = f.ignoresIn(f.path, has)
	if has(config.FileName) {
		f.config = f.configs.layered(f.path)
	}
	f.discovers = f.discovers && !isEnvironment(has)
}

func (f *folder) ignoresIn(dir string, has func(name string) bool) ignores {
	inside := f.ignores
	if has(gitFolder) {
		inside = ignoresOf(f.configs.repository(dir))
	}
	if has(IgnoreFileName) {
		inside = inside.with(dir)
	}
	return inside
}

func (c *Configs) repository(root string) *repository {
	known, ok := c.repositories.Load(root)
	if !ok {
		known, _ = c.repositories.LoadOrStore(root, openRepository(root))
	}
	return known.(*repository)
}

// subfolder returns a folder inside this one, yet to be loaded, and whether a walk enters it.
func (f *folder) subfolder(path string) (inner folder, isEntered bool) {
	if f.config.Exclude.Match(path) {
		return folder{}, false
	}
	inner = *f
	inner.path = path
	inner.discovers = f.discovers && !isSideFolder(filepath.Base(path))
	inner.ignores, isEntered = f.ignores.enter(path)
	return inner, isEntered
}

// Role is what a folder's search makes of a file.
type Role uint8

// The roles.
const (
	Skipped Role = iota
	// Claimed is for a tool file by its name or by include, and for a config.
	Claimed
	// Candidate is for a file that is checked if it holds a tool.
	Candidate
)

func (f *folder) roleOf(path string) Role {
	var role Role
	switch {
	case config.IsFile(path): // it governs its folder even if git ignores it
		return Claimed
	case f.config.Covers(path):
		role = Claimed
	case f.discovers && f.config.MayFind(path) && !isSideFile(filepath.Base(path)):
		role = Candidate
	}
	if role == Skipped || f.ignores.hidesFile(path) {
		return Skipped
	}
	return role
}

// existsIn asks the disk for a folder's entries one by one.
func existsIn(dir string) func(name string) bool {
	return func(name string) bool {
		_, err := os.Lstat(filepath.Join(dir, name))
		return err == nil
	}
}

// listedIn looks for entries in a folder's sorted listing.
func listedIn(entries []fs.DirEntry) func(name string) bool {
	return func(name string) bool {
		_, found := slices.BinarySearchFunc(entries, name, func(entry fs.DirEntry, name string) int {
			return strings.Compare(entry.Name(), name)
		})
		return found
	}
}
