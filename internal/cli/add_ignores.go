package cli

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"tooldef/diagnostics"
	"tooldef/internal/config"
	"tooldef/internal/engine"
	"tooldef/internal/parallel"
	"tooldef/internal/text"
	"tooldef/internal/wording"
	"tooldef/internal/workspace"
)

// writeIgnores lists the inputs' warnings in their configs. A file without a config gets one in the current folder.
// The check that follows reports whatever could not be read.
func (o *checkOptions) writeIgnores(c console, paths []string) int {
	f, err := newFinder(o.inputOptions, o.configLayer())
	if err != nil {
		return c.fail("%v", err)
	}
	f.reportConfig = func(*workspace.ConfigFile) {}
	type baseline struct {
		path    string
		ignores []diagnostics.Ignore
	}
	newConfig := &workspace.ConfigFile{Path: filepath.Join(f.workingDir, config.FileName)}
	byConfig := map[*workspace.ConfigFile]map[string][]diagnostics.Ignore{}
	parallel.InOrder(f.inputs(paths), func(in input) baseline {
		source, err := workspace.Read(in.path)
		if err != nil {
			return baseline{}
		}
		return baseline{path: in.path, ignores: engine.Baseline(source, f.settings(in))}
	}, func(b baseline) {
		if len(b.ignores) == 0 {
			return
		}
		file := cmp.Or(f.configs.Nearest(filepath.Dir(b.path)), newConfig)
		if byConfig[file] == nil {
			byConfig[file] = map[string][]diagnostics.Ignore{}
		}
		byConfig[file][b.path] = b.ignores
	})
	var writer fileWriter
	stopWatching := writer.watchSignals()
	defer stopWatching()
	for _, file := range slices.SortedFunc(maps.Keys(byConfig), byPath) {
		entries, err := addIgnoresTo(file, byConfig[file], &writer)
		if err != nil {
			return c.fail("%s was not changed: %v", f.relative(file.Path), workspace.Cause(err))
		}
		c.say(`added %s to "ignore" in %s`, wording.Count(entries, "line"), f.relative(file.Path))
	}
	return exitClean
}

// addIgnoresTo writes the ignores of files, given by their absolute paths, and returns how many entries that took.
func addIgnoresTo(file *workspace.ConfigFile, ignores map[string][]diagnostics.Ignore, writer *fileWriter) (int, error) {
	var entries []config.NewIgnore
	for _, path := range slices.Sorted(maps.Keys(ignores)) {
		name, err := filepath.Rel(filepath.Dir(file.Path), path)
		if err != nil || !filepath.IsLocal(name) {
			return 0, fmt.Errorf("%s lies outside its folder, so no entry can name it", path)
		}
		entries = append(entries, config.GroupIgnores(name, ignores[path])...)
	}
	edits, err := config.AddIgnores(file.Source, entries)
	if err != nil {
		return 0, err
	}
	return len(entries), writer.replace(file.Path, file.Source, text.Apply(file.Source, edits))
}

func byPath(a, b *workspace.ConfigFile) int { return cmp.Compare(a.Path, b.Path) }
