package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

const noticesName = "THIRD-PARTY-NOTICES.txt"

const noticesHeading = "tooldef contains the following software, each under the terms given with it.\n"

// dependency is other people's code that is part of what we ship.
type dependency struct{ title, dir string }

// goNotices returns the licences of Go and of the modules that are linked for a platform.
func goNotices(p platform) ([]byte, error) {
	dependencies, err := linkedModules(p)
	if err != nil {
		return nil, err
	}
	return appendNotices([]byte(noticesHeading), dependencies)
}

func linkedModules(p platform) ([]dependency, error) {
	toolchain, err := outputOf(goFor(p, "env", "-json", "GOVERSION", "GOROOT"))
	if err != nil {
		return nil, err
	}
	// Some package managers move Go's licence out of GOROOT. The modules that Go vendors have the same one.
	licenceDir := filepath.Join(gjson.Get(toolchain, "GOROOT").Str, "src", "vendor", "golang.org", "x", "net")
	dependencies := []dependency{{"The Go standard library " + gjson.Get(toolchain, "GOVERSION").Str, licenceDir}}

	const template = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}"
	listing, err := outputOf(goFor(p, "list", "-deps", "-f", template, mainPackage))
	if err != nil {
		return nil, err
	}
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(listing))) {
		title, dir, _ := strings.Cut(strings.TrimSpace(line), "\t")
		dependencies = append(dependencies, dependency{title, dir})
	}
	return dependencies, nil
}

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents|attrib|third-?party-?notices)`)

// appendNotices adds the licence files of each dependency. One that has none stops the release.
func appendNotices(notices []byte, dependencies []dependency) ([]byte, error) {
	for _, d := range dependencies {
		entries, err := os.ReadDir(d.dir)
		if err != nil {
			return nil, err
		}
		licences := slices.DeleteFunc(entries, func(entry os.DirEntry) bool {
			return entry.IsDir() || !licenceName.MatchString(entry.Name())
		})
		if len(licences) == 0 {
			return nil, fmt.Errorf("%s has no licence file in %s", d.title, d.dir)
		}
		for _, licence := range licences {
			text, err := os.ReadFile(filepath.Join(d.dir, licence.Name()))
			if err != nil {
				return nil, err
			}
			notices = fmt.Appendf(notices, "\n===== %s: %s =====\n\n%s\n", d.title, licence.Name(), text)
		}
	}
	return notices, nil
}
