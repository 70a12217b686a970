package cli

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"

	"tooldef/internal/config"
	"tooldef/internal/report"
	"tooldef/internal/workspace"
)

// input is one text to check.
type input struct {
	name    string // as the user would write it
	path    string // absolute
	isStdin bool
	// isHeldBack marks standard input under a faulty config: it is passed through unchecked.
	isHeldBack bool
}

func (in input) read(stdin io.Reader) (string, error) {
	if in.isStdin {
		return workspace.ReadStream(stdin)
	}
	return workspace.ReadNamed(in.path)
}

func (r *checkRun) absolute(name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	if filepath.IsLocal(name) {
		return filepath.Join(r.workingDir, name)
	}
	// The system resolves .. from the real folder, which differs if the shell came here through a link.
	realDir, _ := filepath.EvalSymlinks(r.workingDir)
	return filepath.Join(cmp.Or(realDir, r.workingDir), name)
}

// gather turns paths into files, config files among them: each once, in the order of the paths.
func (r *checkRun) gather(paths []string) (inputs []input) {
	if paths[0] == stdinArgument {
		name := cmp.Or(r.stdinName, "<stdin>")
		return []input{{name: name, path: r.absolute(name), isStdin: true}}
	}
	var emptyFolders []string
	for _, name := range paths {
		if info, err := os.Stat(name); err != nil {
			r.trouble("%s cannot be read: %v", name, workspace.Cause(err))
		} else if !info.IsDir() {
			inputs = append(inputs, input{name: filepath.Clean(name), path: r.absolute(name)})
		} else {
			found := r.walk(name)
			inputs = append(inputs, found...)
			if !slices.ContainsFunc(found, input.isToolFile) {
				emptyFolders = append(emptyFolders, name)
			}
		}
	}
	for _, name := range emptyFolders {
		r.hadTrouble = r.hadTrouble || !slices.ContainsFunc(inputs, input.isToolFile)
		r.note(`no tool file in %q. Name one by its path, or list it under "include" in %s: a folder is searched `+
			`only for *%s, less what .gitignore and "exclude" name.`, name, config.FileName, config.Suffix)
	}
	seen := make(map[string]bool, len(inputs))
	return slices.DeleteFunc(inputs, func(in input) (isRepeat bool) {
		isRepeat, seen[in.path] = seen[in.path], true
		return isRepeat
	})
}

func (in input) isToolFile() bool { return in.isStdin || !config.IsFile(in.path) }

func (r *checkRun) walk(folder string) (found []input) {
	root := r.absolute(folder)
	for path, err := range r.configs.Walk(context.Background(), root) {
		if name := filepath.Join(folder, path[len(root):]); err != nil {
			r.trouble("%s cannot be read: %v", name, workspace.Cause(err))
		} else {
			found = append(found, input{name: name, path: path})
		}
	}
	// A faulty include may be the reason why nothing was found, so the folder's config is always looked at.
	return append(found, input{path: filepath.Join(root, config.FileName)})
}

// withSoundConfigs reports each faulty config once, and returns the tool files under the others.
// With a setting misread, a finding could be wrong and a fix unwanted.
func (r *checkRun) withSoundConfigs(inputs []input) (sound []input) {
	reported := map[*workspace.ConfigFile]bool{}
	for _, in := range inputs {
		file := r.configs.Nearest(filepath.Dir(in.path))
		in.isHeldBack = file != nil && len(file.Problems) > 0
		if in.isHeldBack && !reported[file] {
			reported[file] = true
			r.reportConfig(file)
		}
		if in.isStdin || in.isToolFile() && !in.isHeldBack {
			sound = append(sound, in)
		}
	}
	return sound
}

func (r *checkRun) reportConfig(file *workspace.ConfigFile) {
	name, err := filepath.Rel(r.workingDir, file.Path)
	if err != nil {
		name = file.Path
	}
	r.reporter.Add(report.File{Name: name, Source: file.Source, Diagnostics: file.Problems})
	r.trouble("%s is not a valid config, so the files under it were not checked", name)
}
