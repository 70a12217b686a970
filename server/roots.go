package server

import (
	"os"
	"path/filepath"

	"github.com/tidwall/gjson"
	"go.lsp.dev/uri"

	"tooldef/internal/workspace"
)

// pathOf returns the one spelling of a file's path, or "" for a URI that is not a file.
func pathOf(id uri.URI) string {
	if !id.IsFile() {
		return ""
	}
	return workspace.RealPath(filepath.Clean(id.FsPath()))
}

// root is a folder of the workspace.
type root struct {
	uri  uri.URI
	path string
}

type roots []root

// uriOf spells a path as the editor spells the root that it lies in.
func (all roots) uriOf(path string) uri.URI {
	if root := all.around(path); root.path != "" {
		return uri.File(filepath.Join(root.uri.FsPath(), path[len(root.path):]))
	}
	return uri.File(path)
}

// around returns the innermost root around a path, or the zero root.
func (all roots) around(path string) (found root) {
	for _, r := range all {
		if len(r.path) > len(found.path) && workspace.IsWithin(path, r.path) {
			found = r
		}
	}
	return found
}

// initialRoots reads the workspace's folders from the params of initialize.
func initialRoots(params gjson.Result) (ids []uri.URI) {
	folders := params.Get("workspaceFolders.#.uri").Array()
	if len(folders) == 0 {
		folders = append(folders, params.Get("rootUri"))
	}
	for _, folder := range folders {
		if id, err := uri.Parse(folder.Str); err == nil && folder.Str != "" && id.IsFile() {
			ids = append(ids, id)
		}
	}
	// Outside a repository Helix names only the folder that it was started in, which may be all that the user owns.
	if started := params.Get("rootPath").Str; len(ids) == 0 && filepath.IsAbs(started) && !mayHoldHome(started) {
		ids = append(ids, uri.File(started))
	}
	return ids
}

func mayHoldHome(dir string) bool {
	home, err := os.UserHomeDir()
	return err != nil || workspace.IsWithin(pathOf(uri.File(home)), pathOf(uri.File(dir)))
}
