package server

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/tidwall/gjson"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"tooldef/internal/workspace"
)

// pathOf returns "" for a URI that is not a file.
func pathOf(id uri.URI) string {
	if !id.IsFile() {
		return ""
	}
	return filepath.Clean(id.FsPath())
}

// initialRoots reads the workspace's folders from the params of initialize.
func initialRoots(params gjson.Result) (roots []uri.URI) {
	folders := params.Get("workspaceFolders.#.uri").Array()
	if len(folders) == 0 {
		folders = append(folders, params.Get("rootUri"))
	}
	for _, folder := range folders {
		if id, err := uri.Parse(folder.Str); err == nil && folder.Str != "" && id.IsFile() {
			roots = append(roots, id)
		}
	}
	// Outside a repository Helix names only the folder that it was started in, which may be all that the user owns.
	if started := params.Get("rootPath").Str; len(roots) == 0 && filepath.IsAbs(started) && !mayHoldHome(started) {
		roots = append(roots, uri.File(started))
	}
	return roots
}

func mayHoldHome(dir string) bool {
	home, err := os.UserHomeDir()
	return err != nil || workspace.IsWithin(pathOf(uri.File(home)), pathOf(uri.File(dir)))
}

func (s *server) addRoot(id uri.URI) {
	if root := pathOf(id); root != "" && !slices.Contains(s.roots, root) {
		s.roots = append(s.roots, root)
		s.changed(root)
	}
}

func (s *server) rootOf(path string) string { return workspace.Innermost(s.roots, path) }

func (s *server) DidChangeWorkspaceFolders(_ context.Context, params *protocol.DidChangeWorkspaceFoldersParams) error {
	for _, folder := range params.Event.Removed {
		if i := slices.Index(s.roots, pathOf(folder.URI)); i >= 0 {
			s.roots = slices.Delete(s.roots, i, i+1)
			s.changed(pathOf(folder.URI))
		}
	}
	for _, folder := range params.Event.Added {
		s.addRoot(folder.URI)
	}
	return nil
}

// registerForEvents asks the editor to report changes of settings and files, if it can.
func (s *server) registerForEvents() {
	var wanted []protocol.Registration
	if s.editor.can("workspace.didChangeConfiguration.dynamicRegistration") {
		wanted = append(wanted, protocol.Registration{ID: "settings", Method: protocol.MethodWorkspaceDidChangeConfiguration})
	}
	if s.editor.can("workspace.didChangeWatchedFiles.dynamicRegistration") {
		wanted = append(wanted, protocol.Registration{ID: "files", Method: protocol.MethodWorkspaceDidChangeWatchedFiles,
			RegisterOptions: encode(protocol.DidChangeWatchedFilesRegistrationOptions{Watchers: []protocol.FileSystemWatcher{
				// A folder that comes or goes is one event, under its own name.
				{GlobPattern: protocol.Pattern("**/*"), Kind: protocol.WatchKindCreate | protocol.WatchKindDelete},
				{GlobPattern: protocol.Pattern("**/*.json"), Kind: protocol.WatchKindChange},
				{GlobPattern: protocol.Pattern("**/" + workspace.IgnoreFileName), Kind: protocol.WatchKindChange},
			}}),
		})
	}
	if len(wanted) > 0 {
		s.ask(func() error {
			return s.client.RegisterCapability(s.life, &protocol.RegistrationParams{Registrations: wanted})
		})
	}
}

func (s *server) DidChangeWatchedFiles(_ context.Context, params *protocol.DidChangeWatchedFilesParams) error {
	for _, event := range params.Changes {
		s.changed(pathOf(event.URI))
	}
	return nil
}

// changed has all that depends on a file or folder checked again, open or not.
func (s *server) changed(path string) {
	if path == "" {
		return
	}
	for _, affected := range s.scanner.Invalidate(path) {
		for _, doc := range s.documents {
			if doc.path != affected && workspace.IsWithin(doc.path, affected) {
				s.reconfigure(doc)
			}
		}
	}
}
