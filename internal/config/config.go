// Package config reads tooldef.json, and joins it with flags and editor settings into the settings for one file.
package config

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"tooldef/diagnostics"
	"tooldef/diagnostics/rules"
	"tooldef/internal/provider"
	"tooldef/internal/syntax"
)

const (
	// FileName is what a config file is called.
	FileName = "tooldef.json"
	// Suffix ends the name of every file that is checked without being included.
	Suffix = ".tools.json"
)

// Config is one layer of choices: flags, a file or editor settings. A zero or nil field is not set.
type Config struct {
	Include, Exclude Globs
	// Discover says whether tools are also looked for in files that nothing claims. It is on unless set.
	Discover *bool
	Shape    string
	Targets  []provider.Target
	// Groups turns groups of rules on or off. In a file, each group's name is a key.
	Groups          map[string]bool
	Rules           map[string]diagnostics.Severity
	Ignore          []Ignore
	ExtendSafeFixes []string
	ToolsPath       string
	// Select names the only rules or groups to run. Only flags set it.
	Select []string
}

// Over returns the layer with its gaps filled from a weaker one. Groups and rules are joined by name, and ignores add up.
func (c Config) Over(weaker Config) Config {
	return Config{
		Include:         orIfNil(c.Include, weaker.Include),
		Exclude:         orIfNil(c.Exclude, weaker.Exclude),
		Discover:        cmp.Or(c.Discover, weaker.Discover),
		Shape:           cmp.Or(c.Shape, weaker.Shape),
		Targets:         orIfNil(c.Targets, weaker.Targets),
		Groups:          mergeMaps(c.Groups, weaker.Groups),
		Rules:           mergeMaps(c.Rules, c.notOverruled(weaker.Rules)),
		Ignore:          slices.Concat(c.Ignore, weaker.Ignore),
		ExtendSafeFixes: orIfNil(c.ExtendSafeFixes, weaker.ExtendSafeFixes),
		ToolsPath:       cmp.Or(c.ToolsPath, weaker.ToolsPath),
		Select:          orIfNil(c.Select, weaker.Select),
	}
}

// notOverruled leaves out the weaker severities that would undo this layer's choices: a rule's own entry beats
// its group's, and a rule that is off does not run even if it is selected.
func (c Config) notOverruled(weaker map[string]diagnostics.Severity) map[string]diagnostics.Severity {
	kept := maps.Clone(weaker)
	maps.DeleteFunc(kept, func(name string, severity diagnostics.Severity) bool {
		_, setsGroup := c.Rules[groupOf(name)]
		turnsOffSelected := severity == diagnostics.Off && c.selects(name)
		return setsGroup || turnsOffSelected
	})
	return kept
}

// selects reports whether Select names a rule or group, or a rule of that group.
func (c Config) selects(name string) bool {
	return slices.ContainsFunc(c.Select, func(selected string) bool { return selected == name || groupOf(selected) == name })
}

func groupOf(ruleName string) string {
	if rule := rules.Named(ruleName); rule != nil {
		return rule.Group
	}
	return ""
}

func mergeMaps[V any](stronger, weaker map[string]V) map[string]V {
	if len(weaker) == 0 {
		return stronger
	}
	both := maps.Clone(weaker)
	maps.Copy(both, stronger)
	return both
}

func orIfNil[S ~[]E, E any](first, second S) S {
	if first == nil {
		return second
	}
	return first
}

// Covers reports whether the file at an absolute path is claimed as a tool file, by its name or by include.
func (c Config) Covers(path string) bool { return c.includes(path) && !c.Exclude.MatchUnder(path) }

// MayFind reports whether the file at an absolute path counts as a tool file if, and only if, it holds a tool.
func (c Config) MayFind(path string) bool {
	return c.Discovers() && syntax.IsSearched(path) && !IsFile(path) && !c.includes(path) && !c.Exclude.MatchUnder(path)
}

// Discovers reports whether tools are looked for by content.
func (c Config) Discovers() bool { return c.Discover == nil || *c.Discover }

func (c Config) includes(path string) bool {
	if strings.HasSuffix(path, Suffix) {
		return true
	}
	return c.Include.Match(path) && !IsFile(path)
}
