// Package version names this build.
package version

import "runtime/debug"

// Number is the version of this source. A release may stamp another, with the linker's -X flag.
var Number = "0.1.0"

// String returns the version with the commit, if the Go toolchain recorded one: 1.2.3+0a1b2c3, or 1.2.3+0a1b2c3.dirty
// when the checkout had changes.
func String() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return Number
	}
	settings := map[string]string{}
	for _, setting := range info.Settings {
		settings[setting.Key] = setting.Value
	}
	commit := settings["vcs.revision"]
	if commit == "" {
		return Number
	}
	const shortLength = 7
	version := Number + "+" + commit[:min(len(commit), shortLength)]
	if settings["vcs.modified"] == "true" {
		version += ".dirty"
	}
	return version
}
