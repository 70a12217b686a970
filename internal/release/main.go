// Command release builds what people install: archives of the program, and VS Code extensions that bundle it.
package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/pflag"
	"github.com/tidwall/gjson"
)

const usage = `Usage, from the root of the repository:

  go run ./internal/release [flags] archive|vsix [all|OS/ARCH...]

OS is linux, darwin or windows, and ARCH is amd64 or arm64. The default is this machine.

Flags:
`

const extensionDir = "editors/vscode"

// release is one run of the command.
type release struct {
	version string
	// out is the absolute path of the folder that receives the files.
	out string
	// scratch is a folder that is removed afterwards.
	scratch string
}

func main() {
	version := pflag.String("version", "", "version to stamp (default: that of "+extensionDir+"/package.json)")
	out := pflag.String("out", "dist", "folder to write to")
	pflag.Usage = func() { fmt.Fprint(os.Stderr, usage, pflag.CommandLine.FlagUsages()) }
	pflag.Parse()
	if err := run(*version, *out, pflag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func run(version, out string, args []string) error {
	if len(args) == 0 || args[0] != "archive" && args[0] != "vsix" {
		return errors.New("say what to build: archive or vsix (see --help)")
	}
	platforms, err := parsePlatforms(args[1:])
	if err != nil {
		return err
	}
	r := release{}
	if r.version, err = chooseVersion(version); err != nil {
		return err
	}
	if r.out, err = filepath.Abs(out); err != nil {
		return err
	}
	if err := os.MkdirAll(r.out, 0o755); err != nil {
		return err
	}
	if r.scratch, err = os.MkdirTemp("", "tooldef-release-"); err != nil {
		return err
	}
	defer os.RemoveAll(r.scratch)

	pack := r.writeArchive
	if args[0] == "vsix" {
		if err := r.stageExtension(); err != nil {
			return err
		}
		pack = r.writeExtension
	}
	for _, p := range platforms {
		file, err := pack(p)
		if err != nil {
			return fmt.Errorf("%s: %w", p, err)
		}
		fmt.Println(file)
	}
	return r.writeChecksums()
}

func chooseVersion(version string) (string, error) {
	manifest, err := os.ReadFile(filepath.Join(extensionDir, "package.json"))
	if err != nil {
		return "", fmt.Errorf("run this from the root of the repository: %w", err)
	}
	if version == "" {
		version = gjson.GetBytes(manifest, "version").Str
	}
	version = strings.TrimPrefix(version, "v")
	if !regexp.MustCompile(`^\d+\.\d+\.\d+(-[\w.]+)?$`).MatchString(version) {
		return "", fmt.Errorf("%q is not a version such as 1.2.3", version)
	}
	return version, nil
}

// prefix starts the name of every file of the release.
func (r release) prefix() string { return "tooldef_" + r.version + "_" }

// name is that of a platform's file, less its extension.
func (r release) name(p platform) string { return r.prefix() + p.os + "_" + p.arch }

// compile builds the program into a folder.
func (r release) compile(p platform, dir string) error {
	build := exec.Command("go", "build", "-trimpath", "-ldflags", "-s -w -X tooldef/internal/version.release="+r.version,
		"-o", filepath.Join(dir, p.program()), "./cmd/tooldef")
	build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+p.os, "GOARCH="+p.arch)
	return quietly(build)
}

// quietly runs a command, and shows its output only if it fails.
func quietly(command *exec.Cmd) error {
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", strings.Join(command.Args, " "), err, output)
	}
	return nil
}

func copyFile(from, to string) error {
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return os.WriteFile(to, content, 0o644)
}
