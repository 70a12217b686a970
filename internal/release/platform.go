package main

import (
	"fmt"
	"runtime"
	"slices"
)

// platform is a system and a processor, as Go and as VS Code name them.
type platform struct{ os, arch, vscode string }

var allPlatforms = []platform{
	{"linux", "amd64", "linux-x64"},
	{"linux", "arm64", "linux-arm64"},
	{"darwin", "amd64", "darwin-x64"},
	{"darwin", "arm64", "darwin-arm64"},
	{"windows", "amd64", "win32-x64"},
	{"windows", "arm64", "win32-arm64"},
}

func (p platform) String() string { return p.os + "/" + p.arch }

func (p platform) program() string {
	if p.os == "windows" {
		return "tooldef.exe"
	}
	return "tooldef"
}

func parsePlatforms(names []string) ([]platform, error) {
	if slices.Equal(names, []string{"all"}) {
		return allPlatforms, nil
	}
	if len(names) == 0 {
		names = []string{runtime.GOOS + "/" + runtime.GOARCH}
	}
	var chosen []platform
	for _, name := range names {
		i := slices.IndexFunc(allPlatforms, func(p platform) bool { return p.String() == name })
		if i < 0 {
			return nil, fmt.Errorf("unknown platform %q: use all, or some of %v", name, allPlatforms)
		}
		chosen = append(chosen, allPlatforms[i])
	}
	return chosen, nil
}
