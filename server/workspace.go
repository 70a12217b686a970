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

// uriOf spells a path as the editor spells the root that it lies in.
func (s *server) uriOf(path string) uri.URI {
	if root := s.rootOf(path); root.path != "" {
		return uri.File(filepath.Join(root.uri.FsPath(), path[len(root.path):]))
	}
	return uri.File(path)
}

// rootOf returns the innermost root around a path, or the zero root.
func (s *server) rootOf(path string) (found root) {
	for _, r := range s.roots {
		if len(r.path) > len(found.path) && workspace.IsWithin(path, r.path) {
			found = r
		}
	}
	return found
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
	if path := pathOf(id); path != "" {
		s.roots = append(s.roots, root{id, path})
		s.changed(path)
	}
}

func (s *server) DidChangeWorkspaceFolders(_ context.Context, params *protocol.DidChangeWorkspaceFoldersParams) error {
	for _, folder := range params.Event.Removed {
		if i := slices.IndexFunc(s.roots, func(r root) bool { return r.uri == folder.URI }); i >= 0 {
			s.changed(s.roots[i].path)
			s.roots = slices.Delete(s.roots, i, i+1)
		}
	}
	for _, folder := range params.Event.Added {
		s.addRoot(folder.URI)
	}
	return nil
}

// watchThroughEditor asks the editor for its file events. The scanner then watches only what lies outside the roots.
func (s *server) watchThroughEditor() {
	if !s.editor.can("workspace.didChangeWatchedFiles.dynamicRegistration") {
		return
	}
	// Helix takes the registration, but reports only its own writes. It differs from the editors that watch in this.
	s.editorWatches = s.editor.can("workspace.didChangeWatchedFiles.relativePatternSupport")
	// A folder that comes or goes is one event under its own name, and include can claim a file of any name.
	everything := protocol.DidChangeWatchedFilesRegistrationOptions{Watchers: []protocol.FileSystemWatcher{{GlobPattern: protocol.Pattern("**/*")}}}
	s.ask(func() error {
		err := s.register(protocol.MethodWorkspaceDidChangeWatchedFiles, encode(everything))
		if err != nil {
			s.locked(func() {
				s.editorWatches = false
				s.reconfigureAll()
			})
		}
		return err
	})
}

func (s *server) register(method string, options protocol.LSPAny) error {
	registration := protocol.Registration{ID: method, Method: method, RegisterOptions: options}
	return s.client.RegisterCapability(s.life, &protocol.RegistrationParams{Registrations: []protocol.Registration{registration}})
}

func (s *server) DidChangeWatchedFiles(_ context.Context, params *protocol.DidChangeWatchedFilesParams) error {
	for _, event := range params.Changes {
		path := pathOf(event.URI)
		if event.Type == protocol.FileChangeTypeChanged && !s.scanner.DependsOn(path) {
			continue
		}
		s.changed(path)
		// After a rename that changes only the letter case, the old name leads to the new file.
		if oldName := filepath.Base(event.URI.FsPath()); path != "" && oldName != filepath.Base(path) {
			s.changed(filepath.Join(filepath.Dir(path), oldName))
		}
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
