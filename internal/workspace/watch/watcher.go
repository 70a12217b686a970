package watch

import (
	"errors"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/fsnotify/fsnotify"

	"tooldef/internal/workspace"
)

// maxWatched bounds the folders that are watched.
const maxWatched = 1000

var errTooMany = errors.New("the limit of watched folders is reached")

// watcher watches single folders for a Scanner. It is used from Run's goroutine.
type watcher struct {
	scanner *Scanner
	log     *log.Logger
	// events is nil until the first folder is watched.
	events *fsnotify.Watcher
	// watched holds the identity of each folder, which tells it from another that has taken its name.
	watched map[string]os.FileInfo
	// leading holds the folders on the way from a root to its files. One that loses its files, or is deleted, stays:
	// a checkout may bring it back.
	leading pathSet
	warned  bool
}

func newWatcher(scanner *Scanner, log *log.Logger) *watcher {
	return &watcher{scanner: scanner, log: log, watched: map[string]os.FileInfo{}, leading: pathSet{}}
}

func (w *watcher) close() {
	if w.events != nil {
		w.events.Close()
	}
}

func (w *watcher) addFoldersOf(scope Scope, files pathSet) {
	maps.DeleteFunc(w.leading, func(dir string, _ bool) bool { return scope.rootOf(dir) == "" })
	for path := range files {
		for dir := range upward(filepath.Dir(path)) {
			if scope.rootOf(dir) == "" {
				break
			}
			w.leading[dir] = true
		}
	}
}

// wanted lists the folders to watch, the most important first.
func (w *watcher) wanted(scope Scope) []string {
	folders := slices.Clone(scope.Folders)
	for root, configs := range scope.Configs {
		folders = append(folders, nearestExisting(root))
		if nearest := configs.Nearest(root); nearest != nil {
			folders = append(folders, filepath.Dir(nearest.Path))
		}
	}
	others := slices.Collect(maps.Keys(w.leading))
	for _, target := range w.scanner.links {
		others = append(others, filepath.Dir(target))
	}
	slices.SortFunc(others, func(a, b string) int { return len(a) - len(b) })
	return append(folders, others...)
}

// nearestExisting returns a folder or, while it is missing, the one above it in which it will come back.
func nearestExisting(dir string) string {
	for at := range upward(dir) {
		if exists(at) {
			return at
		}
	}
	return dir
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// update makes the watches match the scope, before or after a scan of the stale paths.
func (w *watcher) update(scope Scope, stale pathSet) {
	missing := slices.DeleteFunc(slices.Clone(scope.Roots), exists)
	wanted := pathSet{}
	for _, dir := range w.wanted(scope) {
		if wanted[dir] {
			continue
		}
		if len(wanted) == maxWatched {
			w.warn(dir, errTooMany)
			break
		}
		wanted[dir] = true
	}
	w.dropWatches(scope, stale, wanted)
	for dir := range wanted {
		if w.watched[dir] != nil {
			continue
		}
		if err := w.add(dir); err == nil {
			w.catchUp(scope, stale, missing, dir)
		} else if !errors.Is(err, os.ErrNotExist) {
			w.warn(dir, err)
		}
	}
}

// dropWatches ends the watches that are not wanted, and those whose folder was deleted or replaced.
func (w *watcher) dropWatches(scope Scope, stale, wanted pathSet) {
	if w.events == nil {
		return
	}
	kept := map[string]os.FileInfo{}
	for _, dir := range w.events.WatchList() {
		// A deleted folder sends no event of its own while it is some program's working folder, as a root often is.
		mayBeGone := stale.covers(dir) || slices.Contains(scope.Roots, dir) || slices.Contains(scope.Folders, dir)
		isGone := mayBeGone && !w.isSame(dir)
		if wanted[dir] && !isGone {
			kept[dir] = w.watched[dir]
		} else {
			_ = w.events.Remove(dir) // it fails only if the watch is already gone
		}
	}
	w.watched = kept
}

func (w *watcher) isSame(dir string) bool {
	info, err := os.Stat(dir)
	return err == nil && os.SameFile(info, w.watched[dir])
}

func (w *watcher) add(dir string) error {
	info, err := os.Stat(dir)
	if err != nil {
		return err
	}
	if w.events == nil {
		if w.events, err = fsnotify.NewWatcher(); err != nil {
			return err
		}
		go forward(w.events, w.scanner)
	}
	if err := w.events.Add(dir); err != nil {
		return err
	}
	w.watched[dir] = info
	return nil
}

// catchUp looks for what changed in a folder just before its watch began.
func (w *watcher) catchUp(scope Scope, stale pathSet, missing []string, dir string) {
	// After a walk of the whole root, a second costs too much.
	if root := scope.rootOf(dir); root != "" && !stale.covers(root) {
		w.scanner.Invalidate(dir)
	}
	for _, root := range missing {
		if workspace.IsWithin(root, dir) {
			w.scanner.Invalidate(root)
		}
	}
}

func (w *watcher) warn(dir string, cause error) {
	if !w.warned {
		w.warned = true
		w.log.Printf("not watching %q, and perhaps other folders: %v", dir, cause)
	}
}

// forward passes on the events that matter, until the watcher is closed.
func forward(events *fsnotify.Watcher, scanner *Scanner) {
	for {
		select {
		case event, isOpen := <-events.Events:
			if !isOpen {
				return
			}
			// A log that is written all day must not wake the scanner.
			if event.Has(fsnotify.Create|fsnotify.Remove|fsnotify.Rename) || scanner.dependsOn(event.Name) {
				scanner.listener.Changed(event.Name)
			}
		case err := <-events.Errors:
			if errors.Is(err, fsnotify.ErrEventOverflow) {
				for _, root := range scanner.listener.Scope().Roots {
					scanner.listener.Changed(root)
				}
			}
		}
	}
}
