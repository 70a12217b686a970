package server

import (
	"context"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"tooldef/internal/config"
	"tooldef/internal/tooldoc"
	"tooldef/internal/workspace"
)

// disk is what is known of the workspace's files as they are saved.
type disk struct {
	roots []string
	// files holds every tool file and config in the roots, open or not, by path.
	files map[string]*savedFile
	// links holds the target of each of those files that is a symbolic link.
	links map[string]string
	// stale holds the files and folders that the next scan looks at.
	stale pathSet
	// signal wakes the scanner.
	signal   chan struct{}
	scanning bool
}

// savedFile is all that is kept of a file that is not open.
type savedFile struct{ tools []toolName }

// toolName is where a tool is declared.
type toolName struct {
	name string
	at   protocol.Range
}

func newDisk() disk {
	return disk{files: map[string]*savedFile{}, links: map[string]string{}, stale: pathSet{}, signal: make(chan struct{}, 1)}
}

// toolNames yields the tools of every tool file: the open ones, then the rest of the workspace in path order.
func (s *server) toolNames() iter.Seq2[uri.URI, []toolName] {
	return func(yield func(uri.URI, []toolName) bool) {
		for _, id := range slices.Sorted(maps.Keys(s.documents)) {
			if f := s.file(id); f != nil && !yield(f.uri, namesIn(f.Document, f.positions)) {
				return
			}
		}
		for _, path := range slices.Sorted(maps.Keys(s.disk.files)) {
			if s.documentAt(path) == nil && !yield(uri.File(path), s.disk.files[path].tools) {
				return
			}
		}
	}
}

// namesIn copies the names, so that they do not keep the whole text alive.
func namesIn(doc *tooldoc.Document, p positions) (names []toolName) {
	for i := range doc.Tools {
		if tool := &doc.Tools[i]; tool.Name != "" {
			span := tool.Entry.KeySpan()
			if tool.NameNode.Exists() {
				span = tool.NameNode.Span()
			}
			names = append(names, toolName{strings.Clone(tool.Name), p.rangeOf(span)})
		}
	}
	return names
}

func (s *server) setRoots() {
	folders := s.param("workspaceFolders.#.uri").Array()
	if len(folders) == 0 {
		folders = append(folders, s.param("rootUri"))
	}
	for _, folder := range folders {
		if id, err := uri.Parse(folder.Str); err == nil && folder.Str != "" {
			s.addRoot(pathOf(id))
		}
	}
	// Outside a repository Helix names only the folder that it was started in, which may be all that the user owns.
	if started := s.param("rootPath").Str; len(s.disk.roots) == 0 && filepath.IsAbs(started) {
		root := pathOf(uri.File(started))
		if home, err := os.UserHomeDir(); err == nil && !(pathSet{root: true}).covers(pathOf(uri.File(home))) {
			s.addRoot(root)
		}
	}
}

func (s *server) addRoot(root string) {
	if root != "" && !slices.Contains(s.disk.roots, root) {
		s.disk.roots = append(s.disk.roots, root)
		s.reconfigureUnder(root)
	}
}

func (s *server) DidChangeWorkspaceFolders(_ context.Context, params *protocol.DidChangeWorkspaceFoldersParams) error {
	for _, folder := range params.Event.Removed {
		if i := slices.Index(s.disk.roots, pathOf(folder.URI)); i >= 0 {
			s.disk.roots = slices.Delete(s.disk.roots, i, i+1)
			s.reconfigureUnder(pathOf(folder.URI))
		}
	}
	for _, folder := range params.Event.Added {
		s.addRoot(pathOf(folder.URI))
	}
	return nil
}

func (s *server) DidChangeWatchedFiles(_ context.Context, params *protocol.DidChangeWatchedFilesParams) error {
	for _, event := range params.Changes {
		s.changedOnDisk(pathOf(event.URI))
	}
	return nil
}

// changedOnDisk takes note that a file or folder was created, changed or deleted.
func (s *server) changedOnDisk(path string) {
	for _, changed := range append(s.disk.linksInto(path), path) {
		switch filepath.Base(changed) {
		case config.FileName:
			s.reconfigureUnder(filepath.Dir(changed))
		case workspace.IgnoreFileName:
			s.markStale(filepath.Dir(changed))
		default:
			s.reconfigureUnder(changed)
		}
	}
}

func (s *server) markStale(path string) {
	if path != "" {
		s.disk.stale[path] = true
		s.disk.wake()
	}
}

func (d *disk) wake() {
	select {
	case d.signal <- struct{}{}:
	default:
	}
}

func (d *disk) rootOf(path string) string { return innermost(d.roots, path) }
