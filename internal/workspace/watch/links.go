package watch

import (
	"os"
	"path/filepath"

	"tooldef/internal/workspace"
)

// followLinks notes what the found files that are symbolic links point at.
// A link that dangles keeps its last target, which may come back.
func (s *Scanner) followLinks(scope Scope, stale, found pathSet) {
	links := map[string]string{}
	for link, target := range s.links {
		isGone := stale.covers(link) && !isLink(link)
		if !isGone && scope.rootOf(link) != "" {
			links[link] = target
		}
	}
	for path := range found {
		if !isLink(path) {
			continue
		}
		if target, err := filepath.EvalSymlinks(path); err == nil {
			links[path] = workspace.RealPath(target)
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.links = links
}

func isLink(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode()&os.ModeSymlink != 0
}

// linksInto returns the links that point at a file, or into a folder.
func (s *Scanner) linksInto(path string) (links []string) {
	for link, target := range s.links {
		if workspace.IsWithin(target, path) {
			links = append(links, link)
		}
	}
	return links
}
