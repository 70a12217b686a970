package server

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"go.lsp.dev/uri"

	"tooldef/diagnostics"
	"tooldef/internal/config"
	"tooldef/internal/engine"
	"tooldef/internal/text"
	"tooldef/internal/wording"
	"tooldef/internal/workspace"
)

// settleTime gathers the burst of events from one save or checkout, and lets the first open file go first.
// Open documents never wait for it.
const settleTime = 40 * time.Millisecond

// scanLoop keeps the findings of closed files up to date. It sleeps until something is stale.
func (s *server) scanLoop() {
	var folders *watcher
	for {
		select {
		case <-s.life.Done():
			return
		case <-s.disk.signal:
		}
		time.Sleep(settleTime)
		if folders == nil {
			folders = s.newWatcher()
		}
		_ = s.survive(func() { s.scan(folders) }) // logged
	}
}

// survey is the work of one scan. It is a copy, so that the disk is read without the lock.
type survey struct {
	stale   pathSet
	roots   []string
	configs map[string]*workspace.Configs // by root
}

func (s *server) scan(folders *watcher) {
	v := survey{configs: map[string]*workspace.Configs{}}
	s.locked(func() {
		s.publishPending()
		v.stale, s.disk.stale, v.roots = s.disk.stale, pathSet{}, slices.Clone(s.disk.roots)
		for _, root := range v.roots {
			v.configs[root] = s.configsIn(root)
		}
	})
	progress := s.startProgress()
	defer progress.end()
	s.updateWatches(folders, v) // the roots, before they are walked
	found := v.find(s.life)
	s.locked(func() { s.replaceFiles(v.stale, found) })
	s.followLinks(v, found)
	s.updateWatches(folders, v)
	for root, configs := range v.configs {
		if v.stale.covers(root) {
			nearest := configs.Nearest(root)
			s.locked(func() { s.complainOfConfig(nearest) })
		}
	}
	progress.expect(len(found))
	for _, path := range slices.Sorted(maps.Keys(found)) {
		if s.life.Err() == nil {
			_ = s.survive(func() { s.checkSaved(path, v.configs[innermost(v.roots, path)]) }) // logged
			progress.step()
		}
	}
}

// find returns the tool files and configs that are stale, or lie in a folder that is.
func (v survey) find(ctx context.Context) pathSet {
	found := pathSet{}
	for _, root := range v.roots {
		if v.stale.covers(root) {
			v.walk(ctx, root, root, found)
		}
	}
	for path := range v.stale {
		root := innermost(v.roots, path)
		if root == "" || path == root || v.stale.covers(filepath.Dir(path)) {
			continue
		}
		if info, err := os.Lstat(path); err == nil && info.IsDir() {
			if !workspace.IsIgnored(root, path, true) {
				v.walk(ctx, root, path, found)
			}
		} else if err == nil && (config.IsFile(path) || v.configs[root].IsToolFile(path)) && isVisible(root, path) {
			found[path] = true
		}
	}
	return found
}

func (v survey) walk(ctx context.Context, root, dir string, found pathSet) {
	for path, err := range v.configs[root].Walk(ctx, dir) {
		// A walk that starts below the root does not know all that the root hides.
		if err == nil && innermost(v.roots, path) == root && (dir == root || isVisible(root, path)) {
			found[path] = true
		}
	}
}

// isVisible reports whether a walk of the root would yield a tool file or config.
func isVisible(root, path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	if config.IsFile(path) { // it governs its folder even if git ignores it
		return !workspace.IsIgnored(root, filepath.Dir(path), true)
	}
	return !workspace.IsIgnored(root, path, false)
}

// replaceFiles puts what was found in the place of what was stale.
func (s *server) replaceFiles(stale, found pathSet) {
	for path := range s.disk.files {
		if !found[path] && stale.covers(path) {
			delete(s.disk.files, path)
			if s.documentAt(path) == nil {
				s.withdraw(uri.File(path))
			}
		}
	}
	for path := range found {
		if s.disk.files[path] == nil {
			s.disk.files[path] = &savedFile{}
		}
	}
}

// checkSaved publishes the findings of a file as it is on disk, unless it is open. Closing it makes it stale again.
func (s *server) checkSaved(path string, configs *workspace.Configs) {
	id, isClosed := uri.File(path), false
	s.locked(func() { isClosed = s.documents[id] == nil })
	if !isClosed {
		return
	}
	source, err := workspace.Read(path)
	r := report{positions: positions{text.NewFileIndex(source, s.editor.encoding)}, uri: id}
	var tools []toolName
	switch {
	case os.IsNotExist(err):
	case err != nil:
		r.findings = []*diagnostics.Diagnostic{unreadable(err)}
	case config.IsFile(path):
		_, r.findings = config.Parse(source, filepath.Dir(path))
	default:
		analysis := engine.Analyze(source, configs.Settings(path))
		r.findings, tools = analysis.Diagnostics, namesIn(analysis.Document, r.positions)
	}
	s.locked(func() {
		s.disk.files[path].tools = tools
		if s.documents[id] == nil {
			s.publish(id, r)
		}
	})
}

func unreadable(cause error) *diagnostics.Diagnostic {
	return &diagnostics.Diagnostic{
		Rule: UnreadableFile, Severity: UnreadableFile.Severity,
		Finding: diagnostics.Finding{Problem: "The file was not checked: " + wording.Printable(workspace.Cause(cause).Error())},
	}
}
