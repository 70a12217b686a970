package server

import (
	"os"
	"path/filepath"
	"slices"

	"go.lsp.dev/uri"

	"tooldef/diagnostics"
	"tooldef/internal/config"
	"tooldef/internal/engine"
	"tooldef/internal/text"
	"tooldef/internal/wording"
	"tooldef/internal/workspace"
	"tooldef/internal/workspace/watch"
)

// scanListener keeps the findings of closed files up to date. It reads the disk without the server's lock.
type scanListener struct{ *server }

func (s scanListener) Scope() watch.Scope {
	scope := watch.Scope{Configs: map[string]*workspace.Configs{}}
	s.locked(func() {
		s.publishPending() // open files go first, and this works out their configs
		scope.Roots = slices.Clone(s.roots)
		for _, root := range s.roots {
			scope.Configs[root] = s.configsIn(root)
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
	s.locked(func() { s.changed(path) })
}

func (s scanListener) Scanned(scan watch.Scan) {
	s.locked(func() {
		for _, path := range scan.Gone {
			delete(s.savedTools, path)
			if s.documentAt(path) == nil {
				s.publisher.clear(uri.File(path))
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
		_ = s.survive(func() { s.checkSaved(file) }) // logged
		progress.step()
	}
}

// checkSaved publishes the findings of a file as it is on disk, unless it is open. Closing it has it scanned again.
func (s scanListener) checkSaved(file watch.File) {
	isClosed := false
	s.locked(func() {
		if isClosed = s.documentAt(file.Path) == nil; !isClosed {
			s.savedTools[file.Path] = nil
		}
	})
	if !isClosed {
		return
	}
	source, err := workspace.Read(file.Path)
	r := report{positions: positions{text.NewFileIndex(source, s.editor.encoding)}, uri: uri.File(file.Path)}
	var tools []toolName
	switch {
	case os.IsNotExist(err):
	case err != nil:
		r.findings = []*diagnostics.Diagnostic{unreadable(err)}
	case config.IsFile(file.Path):
		_, r.findings = config.Parse(source, filepath.Dir(file.Path))
	default:
		analysis := engine.Analyze(source, file.Configs.Settings(file.Path))
		r.findings, tools = analysis.Diagnostics, namesIn(analysis.Document, r.positions)
	}
	s.locked(func() {
		s.savedTools[file.Path] = tools
		if s.documentAt(file.Path) == nil {
			s.publisher.publish(r.uri, r)
		}
	})
}

func unreadable(cause error) *diagnostics.Diagnostic {
	return &diagnostics.Diagnostic{
		Rule: UnreadableFile, Severity: UnreadableFile.Severity,
		Finding: diagnostics.Finding{Problem: "The file was not checked: " + wording.Printable(workspace.Cause(cause).Error())},
	}
}
