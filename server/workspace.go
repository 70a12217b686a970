package server

import (
	"context"
	"path/filepath"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"tooldef/internal/workspace"
)

func (s *server) addRoot(id uri.URI) {
	if path := pathOf(id); path != "" {
		s.roots = append(s.roots, root{id, path})
		s.recheck(path)
	}
}

func (s *server) DidChangeWorkspaceFolders(_ context.Context, params *protocol.DidChangeWorkspaceFoldersParams) error {
	for _, folder := range params.Event.Removed {
		if i := slices.IndexFunc(s.roots, func(r root) bool { return r.uri == folder.URI }); i >= 0 {
			s.recheck(s.roots[i].path)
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
	s.client.ask(func() error {
		err := s.client.register(protocol.MethodWorkspaceDidChangeWatchedFiles, encode(everything))
		if err != nil {
			s.locked(func() {
				s.editorWatches = false
				s.reconfigureAll()
			})
		}
		return err
	})
}

func (s *server) DidChangeWatchedFiles(_ context.Context, params *protocol.DidChangeWatchedFilesParams) error {
	for _, event := range params.Changes {
		path := pathOf(event.URI)
		if event.Type == protocol.FileChangeTypeChanged && !s.scanner.DependsOn(path) {
			continue
		}
		s.recheck(path)
		// After a rename that changes only the letter case, the old name leads to the new file.
		if oldName := filepath.Base(event.URI.FsPath()); path != "" && oldName != filepath.Base(path) {
			s.recheck(filepath.Join(filepath.Dir(path), oldName))
		}
	}
	return nil
}

// recheck has all that depends on a file or folder checked again, open or not.
func (s *server) recheck(path string) {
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
