package config

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Globs matches absolute paths.
type Globs []glob

type glob struct {
	dir     string // with forward slashes, and one at its end
	pattern string
	// byName marks a pattern without a slash, which matches the last element of a path at any depth.
	byName bool
	// literal is the one path, from dir, that a pattern without wildcards matches. It is "" for any other.
	literal string
}

func newGlob(dir, pattern string) glob {
	byName := !strings.Contains(strings.TrimSuffix(pattern, "/"), "/")
	pattern = strings.TrimPrefix(path.Clean(pattern), "/")
	if dir == "" && !byName {
		pattern = "**/" + pattern
	}
	if dir != "" {
		dir = strings.TrimSuffix(filepath.ToSlash(dir), "/") + "/"
	}
	g := glob{dir: dir, pattern: pattern, byName: byName}
	if !byName && !strings.ContainsAny(pattern, `*?[{\`) {
		g.literal = pattern
	}
	return g
}

// globFor returns the glob that matches one relative path and no other.
func globFor(relative string) string {
	escaper := strings.NewReplacer(`\`, `\\`, "*", "[*]", "?", `\?`, "[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`)
	return "./" + escaper.Replace(filepath.ToSlash(relative))
}

// globProblem says why a pattern cannot mean what its author wants, or returns "".
func globProblem(pattern string) (problem, remedy string) {
	switch {
	case pattern == "":
		return "is empty", "Write a glob, or remove it"
	case !doublestar.ValidatePattern(pattern):
		return "is not a valid glob", `Close each [ and {, or escape it with \\`
	case strings.HasPrefix(pattern, "!"):
		return "is negated, which is not supported", `List what to check in "include", and what to leave out in "exclude"`
	case slices.Contains(strings.Split(pattern, "/"), ".."):
		return "leads out of the config's folder", "Move " + FileName + " above the files"
	case hasWindowsSeparator(pattern):
		return "has a backslash", "Separate folders with /"
	}
	return "", ""
}

// hasWindowsSeparator reports whether a valid glob has a backslash that escapes nothing. Before a * it is taken
// for a separator too.
func hasWindowsSeparator(pattern string) bool {
	for i := 0; i < len(pattern); i++ {
		if pattern[i] == '\\' {
			i++
			if !strings.ContainsAny(pattern[i:i+1], `\?[]{}!`) {
				return true
			}
		}
	}
	return false
}

// Match reports whether a glob matches the path itself.
func (globs Globs) Match(name string) bool {
	return slices.ContainsFunc(globs, func(g glob) bool {
		relative, inside := strings.CutPrefix(filepath.ToSlash(name), g.dir)
		return inside && g.matches(relative)
	})
}

// MatchUnder reports whether a glob matches the path or a folder around it.
func (globs Globs) MatchUnder(name string) bool {
	return slices.ContainsFunc(globs, func(g glob) bool {
		relative, inside := strings.CutPrefix(filepath.ToSlash(name), g.dir)
		return inside && g.matchesUnder(relative)
	})
}

// Paths returns the absolute paths that the globs spell out, or nil if one of them can match several.
func (globs Globs) Paths() (paths []string) {
	for _, g := range globs {
		if g.literal == "" {
			return nil
		}
		paths = append(paths, filepath.FromSlash(g.dir+g.literal))
	}
	return paths
}

func (g glob) matchesUnder(relative string) bool {
	if g.literal != "" { // a long list of ignores is made of these, and each is tried on every file
		rest, found := strings.CutPrefix(relative, g.literal)
		endsAtSeparator := rest == "" || rest[0] == '/'
		return found && endsAtSeparator
	}
	for relative != "" && !g.matches(relative) {
		folder, _ := path.Split(relative)
		relative = strings.TrimSuffix(folder, "/")
	}
	return relative != ""
}

func (g glob) matches(relative string) bool {
	if g.byName {
		relative = path.Base(relative)
	}
	return doublestar.MatchUnvalidated(g.pattern, relative)
}
