package config

import (
	"path/filepath"

	"tooldef/diagnostics"
	"tooldef/internal/shape"
	"tooldef/internal/tooldoc"
)

// Settings is all that the engine needs to know besides a file's text. The zero Settings is the default.
type Settings struct {
	Document tooldoc.Options
	Rules    diagnostics.Options
	// ExtendSafeFixes names the rules and groups whose unsafe fixes run with the safe ones.
	ExtendSafeFixes []string
	// Found marks a file that nobody claimed. It gets only the findings that surely matter, and no fix in bulk.
	Found bool
}

// SettingsFor returns the settings for the file at an absolute path, which is "" for a text that has none.
func (c Config) SettingsFor(path string) Settings {
	settings := Settings{
		Document:        tooldoc.Options{Filename: path, Shape: shape.Named(c.Shape), Targets: c.Targets, ToolsPath: c.ToolsPath},
		Rules:           diagnostics.Options{Groups: c.Groups, Select: c.Select, Requested: c.ExtendSafeFixes, Severities: c.Rules},
		ExtendSafeFixes: c.ExtendSafeFixes,
	}
	for _, ignore := range c.Ignore {
		if !ignore.AppliesTo(path) {
			continue
		}
		for _, each := range ignore.Cases {
			settings.Rules.Ignores = append(settings.Rules.Ignores, each.Ignore)
		}
	}
	return settings
}

// IsFile reports whether a path names a config file.
func IsFile(path string) bool { return filepath.Base(path) == FileName }
