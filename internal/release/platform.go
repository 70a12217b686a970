package main

import (
	"fmt"
	"runtime"
	"slices"
)

// platform is a system and a processor.
type platform struct {
	// os and arch are the names on the command line, which are Go's but for alpine.
	os, arch string
	// nodeOS and nodeArch are the names that Node.js and VS Code use.
	nodeOS, nodeArch string
	// wheelTags is a wheel's platform tags, joined by dots.
	wheelTags string
}

// goPlatforms needs no entries for musl, since the program links no C library. Go needs macOS 12.
var goPlatforms = []platform{
	{"linux", "amd64", "linux", "x64", "manylinux_2_17_x86_64.musllinux_1_1_x86_64"},
	{"linux", "arm64", "linux", "arm64", "manylinux_2_17_aarch64.musllinux_1_1_aarch64"},
	{"darwin", "amd64", "darwin", "x64", "macosx_12_0_x86_64"},
	{"darwin", "arm64", "darwin", "arm64", "macosx_12_0_arm64"},
	{"windows", "amd64", "win32", "x64", "win_amd64"},
	{"windows", "arm64", "win32", "arm64", "win_arm64"},
}

// extensionPlatforms adds Alpine, where VS Code does not take an extension for Linux.
var extensionPlatforms = slices.Concat(goPlatforms, []platform{
	{os: "alpine", arch: "amd64", nodeOS: "alpine", nodeArch: "x64"},
	{os: "alpine", arch: "arm64", nodeOS: "alpine", nodeArch: "arm64"},
})

func (p platform) String() string { return p.os + "/" + p.arch }

func (p platform) nodeName() string { return p.nodeOS + "-" + p.nodeArch }

func (p platform) goos() string {
	if p.os == "alpine" {
		return "linux"
	}
	return p.os
}

func (p platform) programName() string {
	if p.os == "windows" {
		return "tooldef.exe"
	}
	return "tooldef"
}

func parsePlatforms(names []string, known []platform) ([]platform, error) {
	if slices.Equal(names, []string{"all"}) {
		return known, nil
	}
	if len(names) == 0 {
		names = []string{runtime.GOOS + "/" + runtime.GOARCH}
	}
	var chosen []platform
	for _, name := range names {
		i := slices.IndexFunc(known, func(p platform) bool { return p.String() == name })
		if i < 0 {
			return nil, fmt.Errorf("unknown platform %q: use all, or some of %v", name, known)
		}
		chosen = append(chosen, known[i])
	}
	return chosen, nil
}
