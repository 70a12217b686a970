package main

import (
	"os"
	"os/exec"
	"path/filepath"
)

const mainPackage = "./cmd/tooldef"

// build compiles the program, and returns it with the licence notices that must go wherever it goes.
func (r release) build(p platform) (program, notices file, err error) {
	path := filepath.Join(r.scratch, p.programName())
	linkerFlags := "-s -w -X tooldef/internal/version.Number=" + r.version
	if _, err := outputOf(goFor(p, "build", "-trimpath", "-ldflags", linkerFlags, "-o", path, mainPackage)); err != nil {
		return file{}, file{}, err
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return file{}, file{}, err
	}
	text, err := goNotices(p)
	return file{name: p.programName(), content: content, isExecutable: true}, file{name: noticesName, content: text}, err
}

// goFor returns a go command that works on behalf of a platform.
func goFor(p platform, args ...string) *exec.Cmd {
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+p.goos(), "GOARCH="+p.arch)
	return command
}
