// Package config reads tooldef.json, and joins it with flags and editor settings into the settings for one file.
package config

import (
	"tooldef/diagnostics"
	"tooldef/internal/tooldoc"
)

// Settings is all that the engine needs to know besides a file's text. The zero Settings is the default.
type Settings struct {
	Document tooldoc.Options
	Rules    diagnostics.Options
	// ExtendSafeFixes names the rules and groups whose unsafe fixes run with the safe ones.
	ExtendSafeFixes []string
}
