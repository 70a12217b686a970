package cli

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"tooldef/diagnostics"
	"tooldef/diagnostics/rules"
	"tooldef/internal/config"
	"tooldef/internal/engine"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/wording"
	"tooldef/internal/workspace"
)

// ignoreUse records, for each config with ignore entries, which of them matched in which files.
type ignoreUse map[*workspace.ConfigFile]*configUse

type configUse struct {
	ignores []config.Ignore
	checked []input
	// matched holds the entries, and the tools and parameters in them, that dropped a finding.
	matched map[jsontree.Node]bool
	// unsure holds the files in which a syntax error may have kept a finding away.
	unsure []string
}

func (u ignoreUse) add(file *workspace.ConfigFile, in input, analysis *engine.Analysis) {
	if file == nil || len(file.Config.Ignore) == 0 || in.isStdin {
		return
	}
	if u[file] == nil {
		u[file] = &configUse{ignores: file.Config.Ignore, matched: map[jsontree.Node]bool{}}
	}
	use := u[file]
	use.checked = append(use.checked, in)
	use.match(in.path, analysis.Ignored)
	if len(analysis.Tree.Errors) > 0 {
		use.unsure = append(use.unsure, in.path)
	}
}

func (u *configUse) match(path string, ignored []*diagnostics.Diagnostic) {
	byTool := map[string][]*diagnostics.Diagnostic{"": ignored}
	for _, d := range ignored {
		if name := d.ToolName(); name != "" {
			byTool[name] = append(byTool[name], d)
		}
	}
	for _, entry := range u.ignores {
		if len(ignored) == 0 || !entry.AppliesTo(path) {
			continue
		}
		for _, each := range entry.Cases {
			if slices.ContainsFunc(byTool[each.Tool], each.Matches) {
				u.matched[entry.Node], u.matched[each.ToolNode], u.matched[each.ParameterNode] = true, true, true
			}
		}
	}
}

// unmatched returns an entry that dropped nothing, or else those of its tools and parameters.
func (u *configUse) unmatched(entry config.Ignore) []jsontree.Node {
	if !u.matched[entry.Node] {
		return []jsontree.Node{entry.Node}
	}
	names := slices.Concat(config.Strings(entry.Node.Get("tool")), config.Strings(entry.Node.Get("parameter")))
	return slices.DeleteFunc(names, func(name jsontree.Node) bool { return u.matched[name] })
}

// reportUnusedIgnores reports the entries that match nothing, among those that this run could have matched.
func (r *checkRun) reportUnusedIgnores() {
	isNarrowed := len(r.layer.Select) > 0 || len(r.ignore) > 0 || r.layer.Targets != nil || r.layer.Shape != ""
	if isNarrowed || r.hadTrouble || r.diff {
		return
	}
	for _, file := range slices.SortedFunc(maps.Keys(r.ignoreUse), byPath) {
		use, isSearched := r.ignoreUse[file], r.hasSearched(filepath.Dir(file.Path))
		suspects := slices.DeleteFunc(slices.Clone(use.ignores), func(entry config.Ignore) bool {
			return len(use.unmatched(entry)) == 0 || !use.sawAllFilesOf(entry, isSearched)
		})
		r.matchUnderOtherFlags(use, suspects)
		var found []*diagnostics.Diagnostic
		for _, entry := range suspects {
			for _, node := range use.unmatched(entry) {
				found = append(found, unusedIgnore(entry, node))
			}
		}
		if found != nil {
			slices.SortFunc(found, func(a, b *diagnostics.Diagnostic) int { return a.Span().Start - b.Span().Start })
			r.reportInConfig(file, found)
		}
	}
}

func (f *finder) hasSearched(dir string) bool {
	return slices.ContainsFunc(f.searched, func(root string) bool { return workspace.IsWithin(dir, root) })
}

// sawAllFilesOf reports whether the run checked the files that an entry is for.
// isSearched says that it searched all of the config's folder.
func (u *configUse) sawAllFilesOf(entry config.Ignore, isSearched bool) bool {
	if slices.ContainsFunc(u.unsure, entry.AppliesTo) {
		return false
	}
	paths := entry.Files.Paths()
	if paths == nil {
		return isSearched && slices.ContainsFunc(u.checked, func(in input) bool { return entry.AppliesTo(in.path) })
	}
	for _, path := range paths {
		info, err := os.Stat(path)
		isFolder := err == nil && info.IsDir()
		isGoneOrFolder := isFolder || errors.Is(err, fs.ErrNotExist)
		isChecked := slices.ContainsFunc(u.checked, func(in input) bool { return in.path == path })
		isCoveredBySearch := isSearched && isGoneOrFolder
		if !isChecked && !isCoveredBySearch {
			return false
		}
	}
	return true
}

// matchUnderOtherFlags keeps an entry that is there for another run, such as CI's with --target or --select,
// or one that names a found file.
func (r *checkRun) matchUnderOtherFlags(use *configUse, entries []config.Ignore) {
	for _, in := range use.checked {
		if !slices.ContainsFunc(entries, func(entry config.Ignore) bool { return entry.AppliesTo(in.path) }) {
			continue
		}
		source, _ := workspace.Read(in.path) // it was read a moment ago
		settings := r.configs.Settings(in.path)
		settings.Rules.Groups, settings.Rules.Severities, settings.Rules.Requested = nil, nil, diagnostics.GroupNames()
		for _, targets := range [][]provider.Target{settings.Document.Targets, provider.Targets()} {
			settings.Document.Targets = targets
			use.match(in.path, engine.Analyze(source, settings).Ignored)
		}
	}
}

func unusedIgnore(entry config.Ignore, node jsontree.Node) *diagnostics.Diagnostic {
	finding := diagnostics.Finding{
		At:      diagnostics.Value(entry.Node.Get("rule")),
		Problem: "This ignore entry matches no " + entry.Rule + " finding in the files that were checked",
		Remedy:  "Remove it, or correct its names",
	}
	if node != entry.Node {
		finding.At = diagnostics.Value(node)
		finding.Problem = wording.Quote(node.Str()) + " matches no " + entry.Rule + " finding in the files that were checked"
		finding.Remedy = "Remove it from the entry, or correct it"
	}
	return rules.UnusedIgnore.Notice(finding)
}
