// Package version names this build.
package version

import (
	"runtime/debug"
	"strings"
)

// release is set with -ldflags "-X tooldef/internal/version.release=1.2.3".
var release string

// String returns the release, or else the version that the Go toolchain recorded, or else "dev".
func String() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version[1:]
	}
	return "dev"
}
