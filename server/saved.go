package server

import (
	"context"
	"os"
	"path/filepath"
	"sync/atomic"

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

// savedFiles listens to the scanner, and keeps the findings of closed files up to date.
// It reads the disk without the server's lock.
type savedFiles struct {
	client    *client
	settings  *settings
	documents *documents
	locked    func(work func())

	// byPath holds every tool file and config in the roots, open or not.
	byPath map[string]summary
	// editorWatches says that the editor reports the changes in the roots.
	editorWatches bool
}

func (s *savedFiles) Scope() watch.Scope {
	scope := watch.Scope{Roots: map[string]*workspace.Configs{}}
	s.locked(func() {
		s.documents.publishPending() // open files go first, and this works out their configs
		scope.RootsAreWatched = s.editorWatches
		for _, root := range s.settings.roots {
			scope.Roots[root.path] = s.settings.configsIn(root.path)
		}
		for _, doc := range s.documents.open {
			if doc.config != nil {
				scope.Folders = append(scope.Folders, doc.config.folders...)
			}
		}
	})
	return scope
}

func (s *savedFiles) Changed(path string) {
	s.locked(func() { s.documents.recheck(path) })
}

func (s *savedFiles) Scanned(scan watch.Scan) {
	s.locked(func() {
		for _, path := range scan.Gone {
			if s.documents.at(path) == nil {
				s.documents.publisher.clear(s.byPath[path].uri)
			}
			delete(s.byPath, path)
		}
		for _, file := range scan.Files {
			if _, isKnown := s.byPath[file.Path]; !isKnown {
				s.byPath[file.Path] = summary{uri: s.settings.roots.uriOf(file.Path)}
			}
		}
		for _, file := range scan.RootConfigs {
			s.documents.showConfigProblems(file)
		}
	})
	ctx, end := context.WithCancel(s.client.ctx)
	defer end()
	var done atomic.Int64
	if len(scan.Files) > 0 && s.client.can("window.workDoneProgress") {
		s.client.ask(func() error { return s.client.showProgress(ctx.Done(), &done, int64(len(scan.Files))) })
	}
	for _, file := range scan.Files {
		if ctx.Err() != nil {
			return
		}
		catchPanic(s.client.log, func() { s.check(file) })
		done.Add(1)
	}
}

// check publishes the findings of a file as it is on disk, unless it is open. Closing it has it scanned again.
func (s *savedFiles) check(file watch.File) {
	var id uri.URI
	isClosed := false
	s.locked(func() { id, isClosed = s.byPath[file.Path].uri, s.documents.at(file.Path) == nil })
	if !isClosed {
		return
	}
	source, err := workspace.Read(file.Path)
	r := report{positions: positions{text.NewFileIndex(source, s.client.encoding)}, uri: id}
	var tools []toolName
	switch {
	case os.IsNotExist(err):
	case err != nil:
		problem := "The file was not checked: " + wording.Printable(workspace.Cause(err).Error())
		r.findings = append(r.findings, rules.UnreadableFile.Notice(diagnostics.Finding{Problem: problem}))
	case config.IsFile(file.Path):
		_, r.findings = config.Parse(source, filepath.Dir(file.Path))
	default:
		analysis := engine.Analyze(source, file.Configs.Settings(file.Path))
		r.findings, tools = analysis.Diagnostics, namesIn(analysis, r.positions)
	}
	s.locked(func() {
		s.byPath[file.Path] = summary{id, tools}
		if s.documents.at(file.Path) == nil {
			s.documents.publisher.publish(r.uri, r)
		}
	})
}
