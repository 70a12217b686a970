package server

import (
	"maps"
	"os"
	"path/filepath"
)

// followLinks notes what the found files that are symbolic links point at. A link that dangles keeps its last target,
// which may come back.
func (s *server) followLinks(v survey, found pathSet) {
	var links map[string]string
	s.locked(func() { links = maps.Clone(s.disk.links) })
	maps.DeleteFunc(links, func(link, _ string) bool {
		return v.stale.covers(link) && (innermost(v.roots, link) == "" || !isLink(link))
	})
	for path := range found {
		if !isLink(path) {
			continue
		}
		if target, err := filepath.EvalSymlinks(path); err == nil {
			links[path] = speltAsIn(v.roots, target)
		}
	}
	s.locked(func() { s.disk.links = links })
}

func isLink(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode()&os.ModeSymlink != 0
}

// speltAsIn spells a resolved path as events do, where the way to its root leads through a link too.
func speltAsIn(roots []string, path string) string {
	for _, root := range roots {
		if resolved, err := filepath.EvalSymlinks(root); err == nil && isInside(path, resolved) {
			return filepath.Join(root, path[len(resolved):])
		}
	}
	return path
}

// linksInto returns the links that point at a file, or into a folder.
func (d *disk) linksInto(path string) (links []string) {
	for link, target := range d.links {
		if target == path || isInside(target, path) {
			links = append(links, link)
		}
	}
	return links
}
