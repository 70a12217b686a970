package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
)

// stageExtension builds the extension in the scratch folder, so that the checkout gains no files.
func (r release) stageExtension() error {
	err := os.CopyFS(filepath.Join(r.scratch, "src"), os.DirFS(filepath.Join(extensionDir, "src")))
	for _, name := range []string{"package.json", "package-lock.json", "tsconfig.json", "README.md"} {
		err = errors.Join(err, copyFile(filepath.Join(extensionDir, name), filepath.Join(r.scratch, name)))
	}
	if err != nil {
		return err
	}
	if err := r.npm("ci", "--include=dev", "--ignore-scripts", "--prefer-offline"); err != nil {
		return err
	}
	if err := r.npm("run", "build"); err != nil {
		return err
	}
	return copyFile("internal/config/tooldef.schema.json", filepath.Join(r.scratch, "dist", "tooldef.schema.json"))
}

// writeExtension packs the staged extension with one platform's program.
func (r release) writeExtension(p platform) (string, error) {
	bin := filepath.Join(r.scratch, "bin")
	defer os.RemoveAll(bin)
	if err := r.compile(p, bin); err != nil {
		return "", err
	}
	file := filepath.Join(r.out, r.name(p)+".vsix")
	return file, r.npm("run", "package", "--", r.version, "--target", p.vscode, "--out", file)
}

func (r release) npm(args ...string) error {
	npm := exec.Command("npm", args...)
	npm.Dir = r.scratch
	return quietly(npm)
}
