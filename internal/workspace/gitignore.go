package workspace

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"tooldef/internal/text"
)

// IgnoreFileName is the file whose patterns hide others from a walk. We match them ourselves, since they also
// count outside a repository and on a machine without git.
const IgnoreFileName = ".gitignore"

// ignores is what git ignores in one folder. The zero value ignores nothing.
type ignores struct {
	repository *repository
	// files is in order of precedence, the weakest first.
	files []ignoreFile
	// all marks an ignored folder, which is entered only for its tracked files.
	all bool
}

type ignoreFile struct {
	dir      string
	patterns []ignorePattern
}

type ignorePattern struct {
	glob string
	// ending is the plain text at the glob's end. Comparing it first spares nearly every match.
	ending      string
	negated     bool
	foldersOnly bool
	anchored    bool // matches the whole path from the file's folder, not the last element
}

// ignoresOf starts afresh, since another repository's patterns do not reach into this one.
func ignoresOf(r *repository) ignores {
	return ignores{repository: r, files: []ignoreFile{{dir: r.root, patterns: r.excludes}}}
}

// with adds a folder's .gitignore.
func (i ignores) with(dir string) ignores {
	i.files = append(slices.Clip(i.files), ignoreFile{dir: dir, patterns: readPatterns(filepath.Join(dir, IgnoreFileName))})
	return i
}

// match reports whether a path is ignored, tracked or not. The last pattern of the nearest file that matches decides.
func (i ignores) match(path string, isFolder bool) bool {
	if i.all {
		return true
	}
	base := filepath.Base(path)
	for _, file := range slices.Backward(i.files) {
		relative := relativeTo(file.dir, path)
		for _, p := range slices.Backward(file.patterns) {
			subject := base
			if p.anchored {
				subject = relative
			}
			mayMatch := (isFolder || !p.foldersOnly) && strings.HasSuffix(subject, p.ending)
			if mayMatch && doublestar.MatchUnvalidated(p.glob, subject) {
				return !p.negated
			}
		}
	}
	return false
}

func (i ignores) hidesFile(path string) bool {
	return i.match(path, false) && !i.repository.tracks(path, false)
}

// enter returns what is ignored in a subfolder, and whether any file there can be visible.
func (i ignores) enter(dir string) (inside ignores, isVisible bool) {
	if name := filepath.Base(dir); name == gitFolder || name == "node_modules" {
		return i, false
	}
	i.all = i.match(dir, true)
	return i, !i.all || i.repository.tracks(dir, true)
}

// readPatterns passes over a file that cannot be read, as git does.
func readPatterns(path string) (patterns []ignorePattern) {
	source, _ := Read(path)
	for line := range strings.Lines(strings.TrimPrefix(source, text.BOM)) {
		if pattern, ok := parseIgnoreLine(strings.TrimRight(line, "\r\n")); ok {
			patterns = append(patterns, pattern)
		}
	}
	return patterns
}

func parseIgnoreLine(line string) (p ignorePattern, ok bool) {
	glob := strings.TrimRight(line, " ")
	backslashes := len(glob) - len(strings.TrimRight(glob, `\`))
	if endsInEscapedSpace := backslashes%2 == 1 && glob != line; endsInEscapedSpace {
		glob += " "
	}
	if strings.HasPrefix(glob, "#") {
		return p, false
	}
	glob, p.negated = strings.CutPrefix(glob, "!")
	glob, p.foldersOnly = strings.CutSuffix(glob, "/")
	p.anchored = strings.Contains(glob, "/")
	if strings.HasSuffix(glob, "/**") {
		glob += "/*" // for git it matches what is in the folder, and not the folder
	}
	p.glob = respell(strings.TrimPrefix(glob, "/"))
	p.ending = p.glob[strings.LastIndexAny(p.glob, `*?]\/`)+1:]
	return p, p.glob != "" && doublestar.ValidatePattern(p.glob)
}

// respell turns git's glob syntax into doublestar's, which has alternatives in braces and no named classes.
func respell(glob string) string {
	if !strings.ContainsAny(glob, "{}[") {
		return glob
	}
	return strings.NewReplacer(
		`\\`, `\\`, `\{`, `\{`, `\}`, `\}`, `\[`, `\[`, "{", `\{`, "}", `\}`, "[]", `[\]`, "[!]", `[!\]`,
		"[:alnum:]", "a-zA-Z0-9", "[:alpha:]", "a-zA-Z", "[:digit:]", "0-9", "[:lower:]", "a-z", "[:upper:]", "A-Z",
		"[:xdigit:]", "0-9a-fA-F", "[:space:]", " \t\r\n", "[:blank:]", " \t",
	).Replace(glob)
}
