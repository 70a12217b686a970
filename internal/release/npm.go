package main

import (
	_ "embed"
	"encoding/json"
)

//go:embed launcher.mjs
var launcher []byte

// npmManifest is a package.json.
type npmManifest struct {
	Name                 string            `json:"name"`
	Version              string            `json:"version"`
	Description          string            `json:"description"`
	Bin                  map[string]string `json:"bin,omitempty"`
	OptionalDependencies map[string]string `json:"optionalDependencies,omitempty"`
	OS                   []string          `json:"os,omitempty"`
	CPU                  []string          `json:"cpu,omitempty"`
	// PreferUnplugged has Yarn unpack the package, since a program cannot run from inside a zip file.
	PreferUnplugged bool `json:"preferUnplugged,omitempty"`
}

// writeNpmPackages packs the program for each platform, and a launcher that depends on those packages.
func (r release) writeNpmPackages(platforms []platform) error {
	dependencies := map[string]string{}
	for _, p := range platforms {
		program, notices, err := r.build(p)
		if err != nil {
			return err
		}
		manifest := npmManifest{
			Name:            "tooldef-" + p.nodeName(),
			Description:     "The tooldef program for " + p.nodeName(),
			OS:              []string{p.nodeOS},
			CPU:             []string{p.nodeArch},
			PreferUnplugged: true,
		}
		if err := r.writeNpmPackage(manifest, program, notices); err != nil {
			return err
		}
		// npm looks for the file beside the launcher's. A version would send it to the registry, where the name is not ours.
		dependencies[manifest.Name] = "file:" + r.npmFileName(manifest)
	}
	manifest := npmManifest{
		Name:                 "tooldef",
		Description:          summary,
		Bin:                  map[string]string{"tooldef": "launcher.mjs"},
		OptionalDependencies: dependencies,
	}
	return r.writeNpmPackage(manifest, file{name: "launcher.mjs", content: launcher, isExecutable: true})
}

func (r release) writeNpmPackage(manifest npmManifest, files ...file) error {
	manifest.Version = r.version
	content, err := json.MarshalIndent(manifest, "", "  ")
	if err != nil {
		return err
	}
	files = append(files, file{name: "package.json", content: content})
	return r.writePackage(r.npmFileName(manifest), packTarGz, inFolder("package", files...))
}

func (r release) npmFileName(manifest npmManifest) string {
	return manifest.Name + "-" + r.version + ".tgz"
}
