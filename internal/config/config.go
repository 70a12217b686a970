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
	Shape            string
	Targets          []provider.Target
	Portable         *bool
	Rules            map[string]diagnostics.Severity
	Ignore           []Ignore
	ExtendSafeFixes  []string
	ToolsPath        string
	// Select names the only rules or groups to run. Only flags set it.
	Select []string
}

// Ignore drops findings in the files that match, or in all files if Files is nil.
type Ignore struct {
	diagnostics.Ignore
	Files Globs
}

// Over returns the layer with its gaps filled from a weaker one. Rules are joined by name, and ignores add up.
func (c Config) Over(weaker Config) Config {
	if slices.ContainsFunc(c.Select, isPortable) && weaker.Portable != nil && !*weaker.Portable {
		weaker.Portable = nil
	}
	return Config{
		Include:         orIfNil(c.Include, weaker.Include),
		Exclude:         orIfNil(c.Exclude, weaker.Exclude),
		Shape:           cmp.Or(c.Shape, weaker.Shape),
		Targets:         orIfNil(c.Targets, weaker.Targets),
		Portable:        cmp.Or(c.Portable, weaker.Portable),
		Rules:           c.rulesOver(weaker.Rules),
		Ignore:          slices.Concat(c.Ignore, weaker.Ignore),
		ExtendSafeFixes: orIfNil(c.ExtendSafeFixes, weaker.ExtendSafeFixes),
		ToolsPath:       cmp.Or(c.ToolsPath, weaker.ToolsPath),
		Select:          orIfNil(c.Select, weaker.Select),
	}
}

// rulesOver drops the weaker entries that would undo this layer's: a rule's own entry beats its group's,
// and a rule that is off does not run even if it is selected.
func (c Config) rulesOver(weaker map[string]diagnostics.Severity) map[string]diagnostics.Severity {
	if len(weaker) == 0 {
		return c.Rules
	}
	_, setsGroup := c.Rules[diagnostics.Portable]
	joined := maps.Clone(weaker)
	maps.DeleteFunc(joined, func(name string, severity diagnostics.Severity) bool {
		isSelected := slices.Contains(c.Select, name) ||
			name == diagnostics.Portable && slices.ContainsFunc(c.Select, isPortable)
		return setsGroup && isPortable(name) || severity == diagnostics.Off && isSelected
	})
	maps.Copy(joined, c.Rules)
	return joined
}

// isPortable reports whether a name is the portable group's or that of a rule in it.
func isPortable(name string) bool {
	rule := rules.Named(name)
	return name == diagnostics.Portable || rule != nil && rule.Group == diagnostics.Portable
}

func orIfNil[S ~[]E, E any](first, second S) S {
	if first == nil {
		return second
	}
	return first
}

// Covers reports whether the file at an absolute path is a tool file.
func (c Config) Covers(path string) bool {
	return (strings.HasSuffix(path, Suffix) || c.Include.Match(path) && !IsFile(path)) && !c.Exclude.MatchUnder(path)
}
