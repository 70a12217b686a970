package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/tidwall/gjson"
)

const extensionDir = "editors/vscode"

// writeExtensions packs the VS Code extension with each platform's program.
func (r release) writeExtensions(platforms []platform) error {
	if err := r.stageExtension(); err != nil {
		return err
	}
	bundled, err := r.bundledPackages()
	if err != nil {
		return err
	}
	for _, p := range platforms {
		if err := r.writeExtension(p, bundled); err != nil {
			return err
		}
	}
	return nil
}

// stageExtension builds the extension in the scratch folder, so that the checkout gains no files.
func (r release) stageExtension() error {
	sources, err := readFiles(os.DirFS(extensionDir), "src", "package.json", "package-lock.json", "tsconfig.json", "README.md")
	if err != nil {
		return err
	}
	schema, err := readFiles(os.DirFS("internal/config"), "tooldef.schema.json")
	if err != nil {
		return err
	}
	if err := writeFiles(r.scratch, append(sources, inFolder("dist", schema...)...)...); err != nil {
		return err
	}
	if _, err := r.npm("ci", "--include=dev", "--ignore-scripts", "--prefer-offline"); err != nil {
		return err
	}
	_, err = r.npm("run", "build")
	return err
}

// bundledPackages returns the npm packages that the extension needs at run time.
func (r release) bundledPackages() (packages []dependency, err error) {
	listing, err := r.npm("query", ":root .prod")
	for _, p := range gjson.Parse(listing).Array() {
		packages = append(packages, dependency{title: p.Get("name").Str + " " + p.Get("version").Str, dir: p.Get("path").Str})
	}
	return packages, err
}

func (r release) writeExtension(p platform, bundled []dependency) error {
	program, notices, err := r.build(p)
	if err != nil {
		return err
	}
	if notices.content, err = appendNotices(notices.content, bundled); err != nil {
		return err
	}
	defer os.RemoveAll(filepath.Join(r.scratch, "bin")) // the next platform's program may have another name
	if err := writeFiles(r.scratch, append(inFolder("bin", program), notices)...); err != nil {
		return err
	}
	path := filepath.Join(r.out, r.baseName(p)+".vsix")
	if _, err := r.npm("run", "package", "--", r.version, "--target", p.nodeName(), "--out", path); err != nil {
		return err
	}
	fmt.Println(path)
	return nil
}

func (r release) npm(args ...string) (string, error) {
	command := exec.Command("npm", args...)
	command.Dir = r.scratch
	return outputOf(command)
}
