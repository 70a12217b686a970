package workspace

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

const gitFolder = ".git"

// repository is a git work tree. Starting git costs more than checking a small project, so it is asked only for
// what no file tells us, and only once that is needed. Where git is absent or fails, no file counts as tracked.
type repository struct {
	root string
	// excludes holds the patterns of info/exclude.
	excludes []ignorePattern
	// tracked returns the paths in the index, sorted.
	tracked func() []string
}

func openRepository(root string) *repository {
	return &repository{
		root:     root,
		excludes: readPatterns(excludeFile(root)),
		tracked: sync.OnceValue(func() []string {
			listing, _ := Git(context.Background(), root, nil, "ls-files", "-z")
			return strings.Split(strings.TrimSuffix(listing, "\x00"), "\x00")
		}),
	}
}

// RepositoryRoot returns the top of the work tree that is or holds a folder, or "".
func RepositoryRoot(dir string) string {
	for !existsIn(dir)(gitFolder) {
		parent := filepath.Dir(dir)
		if parent == dir {
			return ""
		}
		dir = parent
	}
	return dir
}

// excludeFile returns the path of info/exclude, which a linked work tree or a submodule keeps elsewhere.
func excludeFile(root string) string {
	if info, err := os.Stat(filepath.Join(root, gitFolder)); err == nil && info.IsDir() {
		return filepath.Join(root, gitFolder, "info", "exclude")
	}
	path, _ := Git(context.Background(), root, nil, "rev-parse", "--path-format=absolute", "--git-path", "info/exclude")
	return strings.TrimSuffix(path, "\n")
}

// tracks reports whether git tracks a file, or any file in a folder. A nil repository tracks nothing.
func (r *repository) tracks(path string, isFolder bool) bool {
	if r == nil {
		return false
	}
	tracked, name := r.tracked(), relativeTo(r.root, path)
	if _, found := slices.BinarySearch(tracked, name); found || !isFolder {
		return found
	}
	next, _ := slices.BinarySearch(tracked, name+"/")
	return next < len(tracked) && strings.HasPrefix(tracked[next], name+"/")
}

// relativeTo spells a path from a folder above it, with forward slashes.
func relativeTo(dir, path string) string {
	return strings.TrimPrefix(filepath.ToSlash(path[len(dir):]), "/")
}
