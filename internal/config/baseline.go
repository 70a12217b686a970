package config

import (
	"cmp"
	"slices"
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsontree"
	"tooldef/internal/text"
)

// NewIgnore is an ignore entry that is yet to be written. File is a path from the config's folder.
type NewIgnore struct {
	Rule, File        string
	Tools, Parameters []string
}

// GroupIgnores returns few entries that drop just what the ignores drop in one file: for each rule, the tools
// with the same parameters share one.
func GroupIgnores(file string, ignores []diagnostics.Ignore) (entries []NewIgnore) {
	type subject struct{ rule, tool string }
	var subjects []subject
	parameters := map[subject][]string{}
	for _, ignore := range withoutCovered(ignores) {
		s := subject{ignore.Rule, ignore.Tool}
		if parameters[s] == nil {
			subjects = append(subjects, s)
		}
		parameters[s] = append(parameters[s], ignore.Parameter)
	}
	type entryKey struct {
		rule, parameters string
		namesTool        bool
	}
	indexes := map[entryKey]int{}
	for _, s := range subjects {
		key := entryKey{s.rule, strings.Join(parameters[s], "\x00"), s.tool != ""}
		if _, isKnown := indexes[key]; !isKnown {
			indexes[key] = len(entries)
			entries = append(entries, NewIgnore{Rule: s.rule, File: file, Parameters: parameters[s]})
		}
		entry := &entries[indexes[key]]
		entry.Tools = append(entry.Tools, s.tool)
	}
	slices.SortStableFunc(entries, func(a, b NewIgnore) int { return cmp.Compare(a.Rule, b.Rule) })
	return entries
}

// withoutCovered leaves out each ignore that a wider one makes needless.
func withoutCovered(ignores []diagnostics.Ignore) []diagnostics.Ignore {
	listed := map[diagnostics.Ignore]bool{}
	for _, ignore := range ignores {
		listed[ignore] = true
	}
	return slices.DeleteFunc(slices.Clone(ignores), func(ignore diagnostics.Ignore) bool {
		for wider := ignore; wider.Parameter != ""; {
			wider.Parameter = wider.Parameter[:max(strings.LastIndexAny(wider.Parameter, ".["), 0)]
			if listed[wider] {
				return true
			}
		}
		return ignore.Tool != "" && listed[diagnostics.Ignore{Rule: ignore.Rule}]
	})
}

// AddIgnores returns the edits that append entries, one to a line. It treats source as TurnOff does.
func AddIgnores(source string, entries []NewIgnore) ([]text.Edit, error) {
	var lines []jsonedit.Value
	for _, entry := range entries {
		lines = append(lines, entry.line())
	}
	return appendIgnores(source, lines...)
}

func (n NewIgnore) line() jsonedit.Value {
	members := []jsonedit.Value{jsonedit.String(n.Rule).Named("rule"), jsonedit.String(globFor(n.File)).Named("files")}
	if n.Tools[0] != "" {
		members = append(members, oneOrList(n.Tools).Named("tool"))
	}
	if n.Parameters[0] != "" {
		members = append(members, oneOrList(n.Parameters).Named("parameter"))
	}
	oneLine := jsonedit.Format(jsonedit.Object(members...), jsonedit.OneLine)
	return jsonedit.Copy(jsontree.Parse(oneLine).Root())
}

func oneOrList(items []string) jsonedit.Value {
	if len(items) == 1 {
		return jsonedit.String(items[0])
	}
	return jsonedit.Strings(items...)
}
