package server

import (
	"cmp"
	"maps"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"
	"go.lsp.dev/protocol"

	"tooldef/diagnostics"
	"tooldef/internal/config"
	"tooldef/internal/text"
	"tooldef/internal/wording"
	"tooldef/internal/workspace"
)

// settings is what decides how files are checked, other than the config files on disk.
type settings struct {
	client *client
	roots  roots
	// initial is the initialization options, and editor the JSON object that joins them with later settings.
	initial gjson.Result
	editor  string
	// requests counts the changes of settings, so that a late reply does not undo a newer one.
	requests int
	// unsaved holds the config files that the user has changed and not saved, by path.
	unsaved map[string]*workspace.ConfigFile
	// shownProblems holds the last message shown about each source of settings.
	shownProblems map[string]string
}

func newSettings(c *client) *settings {
	return &settings{client: c, unsaved: map[string]*workspace.ConfigFile{}, shownProblems: map[string]string{}}
}

// configsIn returns a view of the config files that has read nothing yet, so it cannot be out of date.
func (s *settings) configsIn(root string) *workspace.Configs {
	settings, _ := config.ParseEditor(s.editor, root) // its problems were shown when it was set
	return &workspace.Configs{Editor: settings, Unsaved: maps.Clone(s.unsaved)}
}

// showProblems shows the problems of settings that have no place for a squiggle, once.
func (s *settings) showProblems(source string, problems []*diagnostics.Diagnostic) {
	const maxShown = 5
	var message strings.Builder
	for _, problem := range problems[:min(len(problems), maxShown)] {
		message.WriteString(" " + problem.Message())
	}
	if len(problems) > 0 && message.String() != s.shownProblems[source] {
		s.client.tell(protocol.MessageTypeError, wording.Count(len(problems), "mistake")+" in "+source+":"+message.String())
	}
	s.shownProblems[source] = message.String()
}

// trackUnsaved lets a config's buffer beat the disk while it holds changes. One without any yields to the disk,
// since not every editor reloads a file that changed behind it.
func (s *settings) trackUnsaved(path, source string) {
	// Editors hide the byte order mark, and some normalize line endings or add the last one.
	normalized := func(source string) string {
		return strings.TrimSpace(strings.ReplaceAll(strings.TrimPrefix(source, text.BOM), "\r", ""))
	}
	saved, _ := workspace.Read(path) // one that cannot be read counts as empty
	delete(s.unsaved, path)
	if normalized(saved) != normalized(source) {
		unsaved := &workspace.ConfigFile{Path: path, Source: source}
		unsaved.Config, unsaved.Problems = config.Parse(source, filepath.Dir(path))
		s.unsaved[path] = unsaved
	}
}

// configPathFor returns the config that governs a file, or the place for a new one.
func (s *settings) configPathFor(path string) string {
	if nearest := s.configsIn("").Nearest(filepath.Dir(path)); nearest != nil {
		return nearest.Path
	}
	return filepath.Join(cmp.Or(s.roots.around(path).path, filepath.Dir(path)), config.FileName)
}
