package server

import (
	"path/filepath"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

func (d *documents) addRoot(id uri.URI) {
	if path := pathOf(id); path != "" {
		d.settings.roots = append(d.settings.roots, root{id, path})
		d.recheck(path)
	}
}

func (d *documents) didChangeWorkspaceFolders(params protocol.DidChangeWorkspaceFoldersParams) error {
	for _, folder := range params.Event.Removed {
		if i := slices.IndexFunc(d.settings.roots, func(r root) bool { return r.uri == folder.URI }); i >= 0 {
			d.recheck(d.settings.roots[i].path)
			d.settings.roots = slices.Delete(d.settings.roots, i, i+1)
		}
	}
	for _, folder := range params.Event.Added {
		d.addRoot(folder.URI)
	}
	return nil
}

func (d *documents) didChangeWatchedFiles(params protocol.DidChangeWatchedFilesParams) error {
	for _, event := range params.Changes {
		path := pathOf(event.URI)
		if event.Type == protocol.FileChangeTypeChanged && !d.scanner.DependsOn(path) {
			continue
		}
		d.recheck(path)
		// After a rename that changes only the letter case, the old name leads to the new file.
		if oldName := filepath.Base(event.URI.FsPath()); path != "" && oldName != filepath.Base(path) {
			d.recheck(filepath.Join(filepath.Dir(path), oldName))
		}
	}
	return nil
}

// watchThroughEditor asks the editor for its file events. The scanner then watches only what lies outside the roots.
func (s *savedFiles) watchThroughEditor() {
	if !s.client.can("workspace.didChangeWatchedFiles.dynamicRegistration") {
		return
	}
	// Helix takes the registration, but reports only its own writes. It differs from the editors that watch in this.
	s.editorWatches = s.client.can("workspace.didChangeWatchedFiles.relativePatternSupport")
	// A folder that comes or goes is one event under its own name, and include can claim a file of any name.
	everything := protocol.DidChangeWatchedFilesRegistrationOptions{Watchers: []protocol.FileSystemWatcher{{GlobPattern: protocol.Pattern("**/*")}}}
	s.client.ask(func() error {
		err := s.client.register(protocol.MethodWorkspaceDidChangeWatchedFiles, encode(everything))
		if err != nil {
			s.locked(func() {
				s.editorWatches = false
				s.documents.reconfigureAll()
			})
		}
		return err
	})
}
