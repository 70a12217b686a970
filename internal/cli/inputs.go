package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"tooldef/internal/config"
	"tooldef/internal/engine"
	"tooldef/internal/parallel"
	"tooldef/internal/wording"
	"tooldef/internal/workspace"
)

const generatedToolsAdvice = "For Zod, Pydantic or decorators, ask the server: tooldef check --mcp -- COMMAND"

// input is one text to check.
type input struct {
	name    string // as the user would write it
	path    string // absolute and real
	isStdin bool
	// isFound marks a file that nothing claims, and that is here because it may hold a tool.
	isFound bool
	// isHeldBack marks standard input that is excluded or under a faulty config: it is passed through unchecked.
	isHeldBack bool
}

func (in input) read(stdin io.Reader) (string, error) {
	if in.isStdin {
		return workspace.ReadStream(stdin)
	}
	return workspace.ReadNamed(in.path)
}

// isFalseLead reports whether a search offered the file in vain. It then counts as never seen.
func (in input) isFalseLead(analysis *engine.Analysis) bool {
	return in.isFound && !in.isStdin && !analysis.HasTools()
}

func (in input) isToolFile() bool { return in.isStdin || !config.IsFile(in.path) }

// finder turns a command line's paths into inputs, and keeps what there is to say of them.
type finder struct {
	options    inputOptions
	workingDir string
	configs    workspace.Configs
	// reportConfig shows the problems of a faulty config. By default the first becomes a note.
	reportConfig func(*workspace.ConfigFile)

	// searched holds the folders that were searched.
	searched []string
	// hadTrouble is set when something could not be checked, fixed or written.
	hadTrouble bool
	// notes follow the findings, where they are seen and cannot fall inside one.
	notes []string
}

func newFinder(options inputOptions, flags config.Config) (*finder, error) {
	workingDir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	f := &finder{options: options, workingDir: workspace.RealPath(workingDir)}
	f.configs.Flags = flags
	f.reportConfig = func(file *workspace.ConfigFile) { f.note("%s: %s", f.relative(file.Path), file.Problems[0].Message()) }
	if options.isolated {
		f.configs.Fixed = &workspace.ConfigFile{}
	} else if options.configPath != "" {
		f.configs.Fixed = workspace.ReadConfig(f.absolute(options.configPath))
		if f.configs.Fixed == nil {
			return nil, fmt.Errorf("the config file %s does not exist", options.configPath)
		}
	}
	return f, nil
}

func (f *finder) note(format string, args ...any) {
	f.notes = append(f.notes, fmt.Sprintf(format, args...))
}

func (f *finder) trouble(format string, args ...any) {
	f.hadTrouble = true
	f.note(format, args...)
}

func (f *finder) unreadable(name string, err error) {
	f.trouble("%s cannot be read: %v", name, workspace.Cause(err))
}

// absolute returns the one spelling of a path from the command line.
func (f *finder) absolute(name string) string {
	// On Windows, \dir and C:dir are neither absolute nor under the current folder.
	isRooted := filepath.VolumeName(name) != "" || strings.HasPrefix(filepath.ToSlash(name), "/")
	if path, err := filepath.Abs(name); isRooted && err == nil {
		return workspace.RealPath(path)
	}
	return workspace.RealPath(filepath.Join(f.workingDir, name))
}

// relative returns an absolute path as the user would write it.
func (f *finder) relative(path string) string {
	if name, err := filepath.Rel(f.workingDir, path); err == nil {
		return name
	}
	return path
}

func (f *finder) settings(in input) config.Settings {
	settings := f.configs.Settings(in.path)
	settings.Found = in.isFound
	return settings
}

// inputs returns the tool files that the paths stand for: each once, in the order of the paths.
func (f *finder) inputs(paths []string) []input {
	if paths[0] == stdinArgument {
		return f.withValidConfigs([]input{f.stdinInput()})
	}
	var inputs []input
	foundNothing := false
	for _, name := range expandWildcards(paths) {
		if info, err := os.Stat(name); err != nil {
			f.unreadable(name, err)
		} else if info.IsDir() {
			found := f.search(name)
			inputs = append(inputs, found...)
			foundNothing = foundNothing || !slices.ContainsFunc(found, input.isToolFile)
		} else if in, isTaken := f.named(name); isTaken {
			inputs = append(inputs, in)
		}
	}
	if foundNothing && !slices.ContainsFunc(inputs, input.isToolFile) {
		f.trouble("name a file to check it anyway. %s", generatedToolsAdvice)
	}
	return f.withValidConfigs(withoutRepeats(inputs))
}

func (f *finder) stdinInput() input {
	name := cmp.Or(f.options.stdinName, "<stdin>")
	in := input{name: name, path: f.absolute(name), isStdin: true}
	if f.options.forceExclude && f.options.stdinName != "" {
		role := f.roleOf(in.path)
		in.isFound, in.isHeldBack = role == workspace.Candidate, role == workspace.Skipped
	}
	return in
}

func (f *finder) named(name string) (in input, isTaken bool) {
	in = input{name: filepath.Clean(name), path: f.absolute(name)}
	if !f.options.forceExclude {
		return in, true
	}
	role := f.roleOf(in.path)
	in.isFound = role == workspace.Candidate && f.configs.HoldsTool(in.path)
	return in, role == workspace.Claimed || in.isFound
}

// roleOf asks a search of the current folder or, for a file outside it, of the file's own.
func (f *finder) roleOf(path string) workspace.Role {
	if filepath.IsLocal(f.relative(path)) {
		return f.configs.RoleOf(f.workingDir, path)
	}
	return f.configs.RoleOf(filepath.Dir(path), path)
}

// search returns a folder's tool files and configs.
func (f *finder) search(folder string) (inputs []input) {
	restoreCollector := collectLessOften()
	defer restoreCollector()
	root := f.absolute(folder)
	f.searched = append(f.searched, root)
	files, candidates := f.configs.Search(context.Background(), root)
	for _, file := range files {
		if name := filepath.Join(folder, file.Path[len(root):]); file.Err != nil {
			f.unreadable(name, file.Err)
		} else {
			inputs = append(inputs, input{name: name, path: file.Path, isFound: file.Role == workspace.Candidate})
		}
	}
	if !f.hasToolFile(inputs) {
		inputs = slices.DeleteFunc(inputs, input.isToolFile)
		f.note("no tool file in %q: %s", folder, whereItLooked(f.configs.Discovers(root), candidates))
	}
	// A faulty include may be the reason why nothing was found, so the folder's config is always looked at.
	return append(inputs, input{path: filepath.Join(root, config.FileName)})
}

// hasToolFile parses found files only until one holds a tool. Of the others, their analysis will tell.
func (f *finder) hasToolFile(inputs []input) bool {
	if slices.ContainsFunc(inputs, func(in input) bool { return in.isToolFile() && !in.isFound }) {
		return true
	}
	var sawTool atomic.Bool
	parallel.Each(inputs, func(in input) {
		if in.isFound && !sawTool.Load() && f.configs.HoldsTool(in.path) {
			sawTool.Store(true)
		}
	})
	return sawTool.Load()
}

func whereItLooked(discovers bool, candidates int) string {
	if !discovers {
		return "it has no *" + config.Suffix + ` that is not ignored or excluded, and "discover" is false`
	}
	return "searched " + wording.Count(candidates, "JSON or source file") + ", but no tests, builds, or hidden or ignored files"
}

// withoutRepeats keeps the first mention of each file. A file that is both found and claimed is claimed.
func withoutRepeats(inputs []input) (distinct []input) {
	places := make(map[string]int, len(inputs))
	for _, in := range inputs {
		if i, isRepeat := places[in.path]; isRepeat {
			distinct[i].isFound = distinct[i].isFound && in.isFound
			continue
		}
		places[in.path] = len(distinct)
		distinct = append(distinct, in)
	}
	return distinct
}

// withValidConfigs reports each faulty config once, and returns the tool files under the others.
// With a setting misread, a finding could be wrong and a fix unwanted.
func (f *finder) withValidConfigs(inputs []input) (kept []input) {
	reported := map[*workspace.ConfigFile]bool{}
	for _, in := range inputs {
		file := f.configs.Nearest(filepath.Dir(in.path))
		isFaulty := file != nil && len(file.Problems) > 0
		if isFaulty && !reported[file] {
			reported[file] = true
			f.reportConfig(file)
			f.trouble("%s is not a valid config, so the files under it were not checked", f.relative(file.Path))
		}
		in.isHeldBack = in.isHeldBack || isFaulty
		canBeChecked := in.isToolFile() && !isFaulty
		if canBeChecked || in.isStdin {
			kept = append(kept, in)
		}
	}
	return kept
}
