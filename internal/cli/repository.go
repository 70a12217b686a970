package cli

import (
	"os"
	"path/filepath"

	"tooldef/internal/workspace"
)

// repository is the root that GitHub's annotations and SARIF give paths from. It is empty outside a repository.
type repository struct{ root string }

func findRepository(workingDir string) repository {
	if root := workspace.RepositoryRoot(workspace.RealPath(workingDir)); root != "" {
		return repository{root: root}
	}
	if checkout := os.Getenv("GITHUB_WORKSPACE"); checkout != "" { // without git, a checkout is only an unpacked archive
		return repository{root: workspace.RealPath(checkout)}
	}
	return repository{}
}

// path returns an absolute path as seen from the root, or "" if it lies outside.
func (r repository) path(absolute string) string {
	if r.root == "" {
		return ""
	}
	relative, err := filepath.Rel(r.root, workspace.RealPath(absolute))
	if err != nil || !filepath.IsLocal(relative) {
		return ""
	}
	return relative
}
