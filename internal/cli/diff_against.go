package cli

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"tooldef/internal/config"
	"tooldef/internal/workspace"
)

// pairsAgainst pairs each tool file under the paths with what it was at a revision, added and deleted files included.
func (f *finder) pairsAgainst(revisionName string, paths []string) (pairs []filePair) {
	revision, err := workspace.OpenRevision(context.Background(), f.workingDir, revisionName)
	if err != nil {
		f.trouble("%v", err)
		return nil
	}
	if len(paths) == 0 {
		paths = []string{"."}
	}
	inputs, old := map[string]input{}, map[string]workspace.OldFile{}
	for _, name := range expandWildcards(paths) {
		if err := f.gatherVersions(revision, name, inputs, old); err != nil {
			f.trouble("%s: %v", name, workspace.Cause(err))
		}
	}
	var sorted []input
	for _, path := range slices.Sorted(maps.Keys(inputs)) {
		sorted = append(sorted, inputs[path])
	}
	for _, in := range f.withValidConfigs(sorted) {
		if pair, isRead := f.pairWithOld(in, old, revisionName); isRead {
			pairs = append(pairs, pair)
		}
	}
	if len(pairs) == 0 && !f.hadTrouble {
		f.trouble("there is no tool file to compare, now or at %s", revisionName)
	}
	return f.joinMoved(pairs)
}

// gatherVersions adds the tool files that one path stands for, now or at the revision, and what the revision has for them.
func (f *finder) gatherVersions(
	revision *workspace.Revision, name string, inputs map[string]input, old map[string]workspace.OldFile,
) error {
	root := f.absolute(name)
	if !workspace.IsWithin(root, revision.Root) {
		return errors.New("it is outside the repository")
	}
	add := func(file workspace.File) {
		inputs[file.Path] = input{name: f.relative(file.Path), path: file.Path, isFound: file.Role == workspace.Candidate}
	}
	files, missing := f.filesOnDisk(root)
	onDisk := map[string]bool{}
	for _, file := range files {
		if file.Err != nil {
			f.unreadable(f.relative(file.Path), file.Err)
		} else if findRepository(filepath.Dir(file.Path)).root != revision.Root {
			f.note("%s was not compared, since it belongs to another repository", f.relative(file.Path))
		} else {
			onDisk[file.Path] = true
			add(file)
		}
	}
	oldFiles, err := f.configs.SearchRevision(context.Background(), revision, root, onDisk)
	for _, file := range oldFiles {
		old[file.Path] = file
		add(file.File)
	}
	if err == nil && len(oldFiles) == 0 {
		return missing
	}
	return err
}

// filesOnDisk returns a folder's tool files and configs, or else the file itself.
func (f *finder) filesOnDisk(root string) ([]workspace.File, error) {
	info, err := os.Stat(root)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return []workspace.File{{Path: root, Role: workspace.Claimed}}, nil
	}
	files, _ := f.configs.Search(context.Background(), root)
	files = slices.DeleteFunc(files, func(file workspace.File) bool {
		return file.Role == workspace.Candidate && !f.configs.HoldsTool(file.Path)
	})
	// A faulty include may be the reason why nothing was found, so the folder's config is always looked at.
	return append(files, workspace.File{Path: filepath.Join(root, config.FileName), Role: workspace.Claimed}), nil
}

func (f *finder) pairWithOld(in input, old map[string]workspace.OldFile, revisionName string) (pair filePair, isRead bool) {
	oldFile, existed := old[in.path]
	source, err := workspace.Read(in.path)
	pair = filePair{
		input:  in,
		before: fileVersion{label: revisionName + ":" + in.name, source: oldFile.Source, settings: f.settings(in), exists: existed},
		after:  fileVersion{label: in.name, source: source, settings: f.settings(in), exists: err == nil},
	}
	switch {
	case oldFile.Err != nil:
		f.trouble("%s cannot be read: %v", pair.before.label, oldFile.Err)
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		f.unreadable(in.name, err)
	default:
		return pair, true
	}
	return pair, false
}
