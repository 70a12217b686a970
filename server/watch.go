package server

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/fsnotify/fsnotify"
	"go.lsp.dev/protocol"

	"tooldef/internal/config"
	"tooldef/internal/workspace"
)

// maxWatched bounds the folders that are watched for closed files. The roots and the folders of open files come on top.
const maxWatched = 1000

// startWatching starts the scanner, and asks the editor for the events that it has.
func (s *server) startWatching() {
	if s.disk.scanning {
		return
	}
	s.disk.scanning = true
	go s.scanLoop()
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

// watcher watches single folders. Only the scanner uses it.
type watcher struct {
	*fsnotify.Watcher // nil if the system has none left
	// identities tells a watched folder from another that has taken its name.
	identities map[string]os.FileInfo
	// lost holds the folders of the workspace that were watched until they went away.
	lost   pathSet
	warned bool
}

func (s *server) newWatcher() *watcher {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		s.log.Printf("changes outside the editor are not watched: %v", err)
		return &watcher{}
	}
	context.AfterFunc(s.life, func() { events.Close() })
	go s.takeEvents(events)
	return &watcher{Watcher: events, identities: map[string]os.FileInfo{}, lost: pathSet{}}
}

func (s *server) takeEvents(events *fsnotify.Watcher) {
	for {
		select {
		case <-s.life.Done():
			return
		case err := <-events.Errors:
			if errors.Is(err, fsnotify.ErrEventOverflow) {
				s.locked(s.reconfigureAll)
			}
		case event := <-events.Events:
			s.locked(func() {
				// A log that is written all day must not wake the scanner.
				isOurs := s.disk.files[event.Name] != nil || config.IsFile(event.Name) || filepath.Base(event.Name) == workspace.IgnoreFileName ||
					len(s.disk.linksInto(event.Name)) > 0
				if isOurs || event.Has(fsnotify.Create|fsnotify.Remove|fsnotify.Rename) {
					s.changedOnDisk(event.Name)
				}
			})
		}
	}
}

// foldersToWatch returns those that are always watched, and those on the way from a root to a tool file or config
// or that hold what a link points at.
func (s *server) foldersToWatch() (always, bounded pathSet) {
	always, bounded = pathSet{}, pathSet{}
	for _, root := range s.disk.roots {
		always[root] = true
		if nearest := s.configsIn("").Nearest(root); nearest != nil {
			always[filepath.Dir(nearest.Path)] = true
		}
	}
	for _, doc := range s.documents {
		if doc.path != "" && doc.verdict != nil && doc.verdict.covered {
			always[filepath.Dir(doc.path)] = true
		}
		if doc.verdict != nil && doc.verdict.configPath != "" {
			always[filepath.Dir(doc.verdict.configPath)] = true
		}
	}
	for path := range s.disk.files {
		for dir := range upward(filepath.Dir(path)) {
			if bounded[dir] || s.disk.rootOf(dir) == "" {
				break
			}
			bounded[dir] = true
		}
	}
	for _, target := range s.disk.links {
		bounded[filepath.Dir(target)] = true
	}
	return always, bounded
}

// updateWatches keeps watching a folder that lost its last tool file, and watches again one that went away and is back,
// since a checkout may bring the files back.
func (s *server) updateWatches(w *watcher, v survey) {
	if w.Watcher == nil {
		return
	}
	var always, bounded pathSet
	s.locked(func() { always, bounded = s.foldersToWatch() })
	lookouts := lookoutsFor(v.roots)
	for dir := range lookouts {
		always[dir] = true
	}
	watched := w.keep(func(dir string) bool {
		// A removed folder sends no event of its own while it is some program's working folder, as a root often is.
		isInDoubt := always[dir] || v.stale.covers(dir)
		return (always[dir] || bounded[dir] || innermost(v.roots, dir) != "") && (!isInDoubt || w.isSame(dir))
	})
	for dir := range w.lost {
		if innermost(v.roots, dir) == "" {
			delete(w.lost, dir)
		} else if v.stale.covers(dir) {
			bounded[dir] = true
		}
	}
	shallowFirst := slices.SortedFunc(maps.Keys(bounded), func(a, b string) int { return len(a) - len(b) })
	for _, dir := range append(slices.Collect(maps.Keys(always)), shallowFirst...) {
		if watched[dir] {
			continue
		}
		err := errTooManyFolders
		if always[dir] || len(watched) < maxWatched+len(always) {
			err = w.add(dir)
		}
		if root := innermost(v.roots, dir); err == nil {
			// A new folder may have been filling while it was walked. After a walk of the root, a second costs too much.
			watched[dir] = true
			if root != "" && !v.stale.covers(root) {
				s.locked(func() { s.markStale(dir) })
			}
			for _, missing := range lookouts[dir] { // it may have come back just before the watch began
				s.locked(func() { s.markStale(missing) })
			}
		} else if !w.warned && !errors.Is(err, os.ErrNotExist) {
			w.warned = true
			s.log.Printf("not watching %q, and perhaps other folders: %v", dir, err)
		}
	}
}

// lookoutsFor returns the roots that are missing, by the nearest folder above them that exists.
func lookoutsFor(roots []string) map[string][]string {
	lookouts := map[string][]string{}
	for _, root := range roots {
		for dir := range upward(root) {
			if _, err := os.Stat(dir); err == nil {
				if dir != root {
					lookouts[dir] = append(lookouts[dir], root)
				}
				break
			}
		}
	}
	return lookouts
}

var errTooManyFolders = errors.New("the limit of watched folders is reached")

// keep stops watching the folders that fail a test, and returns the rest.
func (w *watcher) keep(test func(dir string) bool) pathSet {
	kept := pathSet{}
	for _, dir := range w.WatchList() {
		if test(dir) {
			kept[dir] = true
		} else {
			_ = w.Remove(dir) // it fails only if the watch is already gone
		}
	}
	for dir := range w.identities {
		if !kept[dir] {
			w.lost[dir] = true
			delete(w.identities, dir)
		}
	}
	return kept
}

func (w *watcher) add(dir string) (err error) {
	w.identities[dir], err = os.Stat(dir)
	if err != nil {
		return err
	}
	delete(w.lost, dir)
	return w.Add(dir)
}

func (w *watcher) isSame(dir string) bool {
	info, err := os.Stat(dir)
	return err == nil && os.SameFile(info, w.identities[dir])
}
