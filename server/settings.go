package server

import (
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

// settings is what the user has set, other than in files on disk.
type settings struct {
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

func newSettings() settings {
	return settings{unsaved: map[string]*workspace.ConfigFile{}, shownProblems: map[string]string{}}
}

// documentConfig is what the config files and the editor's settings say of one document.
type documentConfig struct {
	// A claimed file is checked whatever it holds. One that may be found is checked once it holds a tool.
	isClaimed, mayFind bool
	settings           config.Settings
	// folders holds those to watch on its behalf: its own, and its config's.
	folders []string
}

// configsIn returns a view of the config files that has read nothing yet, so it cannot be out of date.
func (s *server) configsIn(root string) *workspace.Configs {
	settings, _ := config.ParseEditor(s.settings.editor, root) // its problems were shown when it was set
	return &workspace.Configs{Editor: settings, Unsaved: maps.Clone(s.settings.unsaved)}
}

func (s *server) configOf(doc *document) *documentConfig {
	configs := s.configsIn(s.roots.around(doc.path).path)
	if doc.path == "" {
		return &documentConfig{isClaimed: configs.Editor.Covers(doc.id.Path()), settings: configs.Editor.SettingsFor(doc.id.Path())}
	}
	c := &documentConfig{isClaimed: configs.IsToolFile(doc.path), mayFind: configs.MayFind(doc.path), settings: configs.Settings(doc.path)}
	nearest := configs.Nearest(filepath.Dir(doc.path))
	if nearest != nil {
		c.folders = append(c.folders, filepath.Dir(nearest.Path))
	}
	if c.isClaimed {
		c.folders = append(c.folders, filepath.Dir(doc.path))
		s.showConfigProblems(nearest)
	}
	s.scanner.Wake()
	return c
}

// showConfigProblems leaves out a config inside the workspace or in a buffer, where the problems are findings.
func (s *server) showConfigProblems(file *workspace.ConfigFile) {
	if file != nil && s.roots.around(file.Path).path == "" && s.documents.at(file.Path) == nil {
		s.showProblems(wording.Printable(file.Path), file.Problems)
	}
}

// showProblems shows the problems of settings that have no place for a squiggle, once.
func (s *server) showProblems(source string, problems []*diagnostics.Diagnostic) {
	const maxShown = 5
	var message strings.Builder
	for _, problem := range problems[:min(len(problems), maxShown)] {
		message.WriteString(" " + problem.Message())
	}
	if len(problems) > 0 && message.String() != s.settings.shownProblems[source] {
		s.client.tell(protocol.MessageTypeError, wording.Count(len(problems), "mistake")+" in "+source+":"+message.String())
	}
	s.settings.shownProblems[source] = message.String()
}

// trackUnsaved lets a config's buffer beat the disk while it holds changes. One without any yields to the disk,
// since not every editor reloads a file that changed behind it.
func (s *server) trackUnsaved(doc *document) {
	// Editors hide the byte order mark, and some normalize line endings or add the last one.
	normalized := func(source string) string {
		return strings.TrimSpace(strings.ReplaceAll(strings.TrimPrefix(source, text.BOM), "\r", ""))
	}
	saved, _ := workspace.Read(doc.path) // one that cannot be read counts as empty
	delete(s.settings.unsaved, doc.path)
	if normalized(saved) != normalized(doc.text) {
		unsaved := &workspace.ConfigFile{Path: doc.path, Source: doc.text}
		unsaved.Config, unsaved.Problems = config.Parse(doc.text, filepath.Dir(doc.path))
		s.settings.unsaved[doc.path] = unsaved
	}
	s.recheck(doc.path)
}

func (s *server) dropUnsaved(path string) {
	if s.settings.unsaved[path] != nil {
		delete(s.settings.unsaved, path)
		s.recheck(path)
	}
}

func (s *server) reconfigure(doc *document) {
	doc.config = nil
	s.invalidate(doc)
}

func (s *server) reconfigureAll() {
	for _, doc := range s.documents {
		s.reconfigure(doc)
	}
	for _, root := range s.roots {
		s.scanner.Invalidate(root.path)
	}
}
