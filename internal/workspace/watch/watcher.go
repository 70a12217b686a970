package watch

import (
	"errors"
	"log"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/fsnotify/fsnotify"

	"tooldef/internal/workspace"
)

// The limits on what is watched.
const (
	maxFolders = 1000
	// maxEntries applies where each entry of a watched folder takes a file descriptor, of which macOS allows 10,240.
	maxEntries = 4000
)

var errTooMany = errors.New("the limit of what is watched is reached")

// watcher watches single folders for a Scanner. It is used from Run's goroutine.
type watcher struct {
	scanner *Scanner
	log     *log.Logger
	// events is nil until the first folder is watched.
	events  *fsnotify.Watcher
	watched map[string]watchedFolder
	// countsEntries is set on the systems that watch through kqueue.
	countsEntries bool
	// ancestors holds the folders on the way from a root to its files. One that loses its files, or is deleted, stays:
	// a checkout may bring it back.
	ancestors pathSet
	warned    bool
}

type watchedFolder struct {
	// identity tells the folder from another that has taken its name.
	identity os.FileInfo
	entries  int
}

func newWatcher(scanner *Scanner, log *log.Logger) *watcher {
	usesKqueue := runtime.GOOS == "darwin" || strings.HasSuffix(runtime.GOOS, "bsd")
	return &watcher{scanner: scanner, log: log, watched: map[string]watchedFolder{}, ancestors: pathSet{}, countsEntries: usesKqueue}
}

func (w *watcher) close() {
	if w.events != nil {
		w.events.Close()
	}
}

func (w *watcher) addAncestors(scope Scope, files pathSet) {
	maps.DeleteFunc(w.ancestors, func(dir string, _ bool) bool { return scope.rootOf(dir) == "" })
	for path := range files {
		for dir := range upward(filepath.Dir(path)) {
			if scope.rootOf(dir) == "" {
				break
			}
			w.ancestors[dir] = true
		}
	}
}

// wanted lists the folders to watch, the most important first.
func (w *watcher) wanted(scope Scope) []string {
	folders := slices.Clone(scope.Folders)
	for root, configs := range scope.Roots {
		folders = append(folders, nearestExisting(root))
		if nearest := configs.Nearest(root); nearest != nil {
			folders = append(folders, filepath.Dir(nearest.Path))
		}
	}
	others := slices.Collect(maps.Keys(w.ancestors))
	for _, target := range w.scanner.links {
		others = append(others, filepath.Dir(target))
	}
	slices.SortFunc(others, func(a, b string) int { return len(a) - len(b) })
	return slices.DeleteFunc(append(folders, others...), func(dir string) bool {
		return scope.RootsAreWatched && scope.rootOf(dir) != ""
	})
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
	missing := slices.DeleteFunc(slices.Collect(maps.Keys(scope.Roots)), exists)
	wanted := w.withinLimits(w.wanted(scope), stale)
	w.dropWatches(scope, stale, wanted)
	for dir, entries := range wanted {
		if folder, isWatched := w.watched[dir]; isWatched {
			w.watched[dir] = watchedFolder{folder.identity, entries}
		} else if err := w.add(dir, entries); err == nil {
			w.catchUp(scope, stale, missing, dir)
		} else if !errors.Is(err, os.ErrNotExist) {
			w.warn(dir, err)
		}
	}
}

// withinLimits returns the first folders that fit, each with the entries that it is charged.
func (w *watcher) withinLimits(folders []string, stale pathSet) map[string]int {
	changed := pathSet{}
	for path := range stale {
		changed[filepath.Dir(path)] = true
	}
	kept, total := map[string]int{}, 0
	for _, dir := range folders {
		if _, isKept := kept[dir]; isKept {
			continue
		}
		folder, isWatched := w.watched[dir]
		if needsCount := !isWatched || changed[dir]; needsCount && w.countsEntries && len(kept) < maxFolders {
			entries, _ := os.ReadDir(dir) // one that cannot be read is reported when it is added
			folder.entries = len(entries)
		}
		if len(kept) == maxFolders || total+folder.entries > maxEntries {
			w.warn(dir, errTooMany)
			continue
		}
		kept[dir] = folder.entries
		total += folder.entries
	}
	return kept
}

// dropWatches ends the watches that are not wanted, and those whose folder was deleted or replaced.
func (w *watcher) dropWatches(scope Scope, stale pathSet, wanted map[string]int) {
	if w.events == nil {
		return
	}
	kept := map[string]watchedFolder{}
	for _, dir := range w.events.WatchList() {
		// A deleted folder sends no event of its own while it is some program's working folder, as a root often is.
		mayBeGone := stale.covers(dir) || scope.Roots[dir] != nil || slices.Contains(scope.Folders, dir)
		isGone := mayBeGone && !w.isSame(dir)
		if _, isWanted := wanted[dir]; isWanted && !isGone {
			kept[dir] = w.watched[dir]
		} else {
			_ = w.events.Remove(dir) // it fails only if the watch is already gone
		}
	}
	w.watched = kept
}

func (w *watcher) isSame(dir string) bool {
	info, err := os.Stat(dir)
	return err == nil && os.SameFile(info, w.watched[dir].identity)
}

func (w *watcher) add(dir string, entries int) error {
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
	w.watched[dir] = watchedFolder{info, entries}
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
			if event.Has(fsnotify.Create|fsnotify.Remove|fsnotify.Rename) || scanner.DependsOn(event.Name) {
				scanner.listener.Changed(event.Name)
			}
		case err := <-events.Errors:
			if errors.Is(err, fsnotify.ErrEventOverflow) {
				for root := range scanner.listener.Scope().Roots {
					scanner.listener.Changed(root)
				}
			}
		}
	}
}
