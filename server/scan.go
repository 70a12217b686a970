package server

import (
	"os"
	"path/filepath"

	"go.lsp.dev/uri"

	"tooldef/diagnostics"
	"tooldef/diagnostics/rules"
	"tooldef/internal/config"
	"tooldef/internal/engine"
	"tooldef/internal/text"
	"tooldef/internal/wording"
	"tooldef/internal/workspace"
	"tooldef/internal/workspace/watch"
)

// savedFile is all that is kept of a file on disk.
type savedFile struct {
	uri   uri.URI
	tools []toolName
}

// scanListener keeps the findings of closed files up to date. It reads the disk without the server's lock.
type scanListener struct{ *server }

func (s scanListener) Scope() watch.Scope {
	scope := watch.Scope{Configs: map[string]*workspace.Configs{}}
	s.locked(func() {
		s.publishPending() // open files go first, and this works out their configs
		scope.RootsAreWatched = s.editorWatches
		for _, root := range s.roots {
			scope.Roots = append(scope.Roots, root.path)
			scope.Configs[root.path] = s.configsIn(root.path)
		}
		for _, doc := range s.documents {
			if doc.config != nil {
				scope.Folders = append(scope.Folders, doc.config.folders...)
			}
		}
	})
	return scope
}

func (s scanListener) Changed(path string) {
	s.locked(func() { s.recheck(path) })
}

func (s scanListener) Scanned(scan watch.Scan) {
	s.locked(func() {
		for _, path := range scan.Gone {
			if s.documents.at(path) == nil {
				s.publisher.clear(s.saved[path].uri)
			}
			delete(s.saved, path)
		}
		for _, file := range scan.Files {
			if _, isKnown := s.saved[file.Path]; !isKnown {
				s.saved[file.Path] = savedFile{uri: s.roots.uriOf(file.Path)}
			}
		}
		for _, file := range scan.RootConfigs {
			s.showConfigProblems(file)
		}
	})
	progress := s.startProgress(len(scan.Files))
	defer progress.end()
	for _, file := range scan.Files {
		if s.life.Err() != nil {
			return
		}
		_ = survive(s.log, func() { s.checkSaved(file) }) // logged
		progress.step()
	}
}

// checkSaved publishes the findings of a file as it is on disk, unless it is open. Closing it has it scanned again.
func (s scanListener) checkSaved(file watch.File) {
	var id uri.URI
	isClosed := false
	s.locked(func() { id, isClosed = s.saved[file.Path].uri, s.documents.at(file.Path) == nil })
	if !isClosed {
		return
	}
	source, err := workspace.Read(file.Path)
	r := report{positions: positions{text.NewFileIndex(source, s.editor.encoding)}, uri: id}
	var tools []toolName
	switch {
	case os.IsNotExist(err):
	case err != nil:
		r.findings = []*diagnostics.Diagnostic{unreadable(err)}
	case config.IsFile(file.Path):
		_, r.findings = config.Parse(source, filepath.Dir(file.Path))
	default:
		analysis := engine.Analyze(source, file.Configs.Settings(file.Path))
		r.findings, tools = analysis.Diagnostics, namesIn(analysis, r.positions)
	}
	s.locked(func() {
		s.saved[file.Path] = savedFile{id, tools}
		if s.documents.at(file.Path) == nil {
			s.publisher.publish(r.uri, r)
		}
	})
}

func unreadable(cause error) *diagnostics.Diagnostic {
	return rules.UnreadableFile.Notice(diagnostics.Finding{
		Problem: "The file was not checked: " + wording.Printable(workspace.Cause(cause).Error()),
	})
}
