package workspace

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"tooldef/internal/text"
)

const (
	gitFolder = ".git"
	// IgnoreFileName is the file whose patterns hide others from a walk.
	IgnoreFileName = ".gitignore"
)

// ignoreFile is one .gitignore, with those above it. nil ignores nothing.
type ignoreFile struct {
	above    *ignoreFile
	dir      string
	patterns []ignorePattern
}

type ignorePattern struct {
	glob        string
	negated     bool
	foldersOnly bool
	anchored    bool // matches the whole path from the file's folder, not the last element
}

// ignoresAbove reads the files from the repository's root down to the folder's parent.
// Outside a repository there are none.
func ignoresAbove(dir string) (ignores *ignoreFile) {
	var folders []string
	for ; !isRepository(dir); folders = append(folders, dir) {
		if dir == filepath.Dir(dir) {
			return nil
		}
		dir = filepath.Dir(dir)
	}
	for _, folder := range slices.Backward(folders) {
		ignores = ignores.with(folder)
	}
	return ignores
}

func isRepository(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, gitFolder))
	return err == nil
}

// with adds a folder's .gitignore. As in git, one that cannot be read is passed over.
func (f *ignoreFile) with(dir string) *ignoreFile {
	source, err := Read(filepath.Join(dir, IgnoreFileName))
	if err != nil {
		return f
	}
	file := &ignoreFile{above: f, dir: dir}
	for line := range strings.Lines(strings.TrimPrefix(source, text.BOM)) {
		if pattern, ok := parseIgnoreLine(strings.TrimRight(line, "\r\n")); ok {
			file.patterns = append(file.patterns, pattern)
		}
	}
	return file
}

func parseIgnoreLine(line string) (p ignorePattern, ok bool) {
	glob := strings.TrimRight(line, " ")
	if backslashes := len(glob) - len(strings.TrimRight(glob, `\`)); backslashes%2 == 1 && glob != line {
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

// hides reports whether a walk passes over an entry. The last pattern of the nearest file that matches decides.
func (f *ignoreFile) hides(name string, isFolder bool) bool {
	if base := filepath.Base(name); base == gitFolder || base == "node_modules" {
		return true
	}
	for ; f != nil; f = f.above {
		relative := strings.TrimPrefix(filepath.ToSlash(name[len(f.dir):]), "/")
		base := path.Base(relative)
		for _, p := range slices.Backward(f.patterns) {
			subject := base
			if p.anchored {
				subject = relative
			}
			if (isFolder || !p.foldersOnly) && doublestar.MatchUnvalidated(p.glob, subject) {
				return !p.negated
			}
		}
	}
	return false
}

// IsIgnored reports whether .gitignore, .git or node_modules hides a path from a walk of root.
// A path outside root is not hidden.
func IsIgnored(root, name string, isFolder bool) bool {
	relative, err := filepath.Rel(root, name)
	if err != nil || relative == "." || !filepath.IsLocal(relative) {
		return false
	}
	ignores, at := ignoresAbove(root), root
	for element := range strings.SplitSeq(relative, string(filepath.Separator)) {
		if isRepository(at) {
			ignores = nil
		}
		ignores, at = ignores.with(at), filepath.Join(at, element)
		if ignores.hides(at, isFolder || at != name) {
			return true
		}
	}
	return false
}
