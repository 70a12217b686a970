// Package watch keeps track of a workspace's tool files and configs as they come, change and go on disk.
package watch

import (
	"context"
	"log"
	"maps"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"tooldef/internal/config"
	"tooldef/internal/workspace"
)

// debounce gathers the burst of events from one save or checkout into one scan.
const debounce = 40 * time.Millisecond

// Listener is whoever a Scanner works for. It is called from the scanner's goroutines, and may call the scanner back.
type Listener interface {
	// Scope says what the next scan covers.
	Scope() Scope
	// Changed reports an event of the file system. The listener passes it on to Invalidate, as it does its own.
	Changed(path string)
	// Scanned hands over the outcome of a scan. The next one waits until it returns.
	Scanned(Scan)
}

// Scope is a snapshot of the workspace, so that the disk is read with no lock held.
type Scope struct {
	// Roots holds the settings of each root, by its path.
	Roots map[string]*workspace.Configs
	// Folders are watched as the roots are, but not searched.
	Folders []string
	// RootsAreWatched says that the listener hears of changes in the roots by itself, so no handle is held there.
	RootsAreWatched bool
}

// rootOf returns the innermost root that is or holds a path, or "".
func (s Scope) rootOf(path string) (found string) {
	for root := range s.Roots {
		if len(root) > len(found) && workspace.IsWithin(path, root) {
			found = root
		}
	}
	return found
}

// Scan is what became of the paths that were invalidated.
type Scan struct {
	// Files holds the tool files and configs that are new or may have changed, in path order.
	Files []File
	// Gone holds those that were deleted, or are no longer part of the workspace.
	Gone []string
	// RootConfigs holds the config of each root that was searched anew, which may lie above the root.
	RootConfigs []*workspace.ConfigFile
}

// File is a tool file or config, with the settings of its root.
type File struct {
	Path    string
	Configs *workspace.Configs
}

// Scanner finds the files of a workspace, and looks again where something has changed. It is safe for concurrent use.
type Scanner struct {
	listener Listener
	signal   chan struct{}

	// mu guards the fields below. Only Run's goroutine changes files and links, so it reads them without it.
	mu sync.Mutex
	// stale holds the files and folders that the next scan looks at.
	stale pathSet
	files pathSet
	// links holds the target of each file that is a symbolic link.
	links map[string]string
}

// NewScanner returns a scanner that knows no file yet: invalidate the roots, and call Run.
func NewScanner(listener Listener) *Scanner {
	return &Scanner{listener: listener, signal: make(chan struct{}, 1), stale: pathSet{}, files: pathSet{}}
}

// Invalidate takes note that a file or folder was created, changed or deleted.
// It returns the paths under which the next scan looks, where settings may now differ.
func (s *Scanner) Invalidate(path string) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	affected := append(s.linksInto(path), path)
	for i, changed := range affected {
		if governsFolder(changed) {
			affected[i] = filepath.Dir(changed)
		}
		s.stale[affected[i]] = true
	}
	s.Wake()
	return affected
}

func governsFolder(path string) bool {
	return config.IsFile(path) || filepath.Base(path) == workspace.IgnoreFileName
}

// Wake has the scanner ask for its scope again.
func (s *Scanner) Wake() {
	select {
	case s.signal <- struct{}{}:
	default:
	}
}

// Run scans whenever something is stale, until ctx is done.
func (s *Scanner) Run(ctx context.Context, log *log.Logger) {
	folders := newWatcher(s, log)
	defer folders.close()
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.signal:
			time.Sleep(debounce)
			s.scan(ctx, folders)
		}
	}
}

func (s *Scanner) scan(ctx context.Context, folders *watcher) {
	// The scope is read second, so that it is no older than the changes that it is applied to.
	stale := s.takeStale()
	scope := s.listener.Scope()

	folders.update(scope, stale) // the roots are watched before they are walked
	found := scope.find(ctx, stale)
	result := Scan{Gone: s.replaceFiles(stale, found)}
	s.followLinks(scope, stale, found)
	folders.addAncestors(scope, found)
	folders.update(scope, stale)

	for _, path := range slices.Sorted(maps.Keys(found)) {
		result.Files = append(result.Files, File{path, scope.Roots[scope.rootOf(path)]})
	}
	for root, configs := range scope.Roots {
		if nearest := configs.Nearest(root); nearest != nil && stale.covers(root) {
			result.RootConfigs = append(result.RootConfigs, nearest)
		}
	}
	s.listener.Scanned(result)
}

func (s *Scanner) takeStale() pathSet {
	s.mu.Lock()
	defer s.mu.Unlock()
	stale := s.stale
	s.stale = pathSet{}
	return stale
}

// replaceFiles puts what was found in the place of what was stale.
func (s *Scanner) replaceFiles(stale, found pathSet) (gone []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for path := range s.files {
		if !found[path] && stale.covers(path) {
			delete(s.files, path)
			gone = append(gone, path)
		}
	}
	maps.Copy(s.files, found)
	return gone
}

// DependsOn reports whether the content of a file matters.
func (s *Scanner) DependsOn(path string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.files[path] || governsFolder(path) || len(s.linksInto(path)) > 0
}
