// Command release builds what people install: archives of the program, and the npm packages, Python wheels and
// VS Code extensions that bundle it.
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

	"tooldef/internal/version"
)

const usage = `Usage, from the root of the repository:

  go run ./internal/release [flags] archive|npm|wheel|vsix [all|OS/ARCH...]

OS is linux, darwin or windows, and for vsix also alpine. ARCH is amd64 or arm64. The default is this machine.

Flags:
`

// summary describes the program in a package's manifest.
const summary = "Checks and fixes LLM tool definitions, on the command line and as a language server"

// format is one kind of package.
type format struct {
	platforms []platform
	write     func(release, []platform) error
}

var formats = map[string]format{
	"archive": {goPlatforms, release.writeArchives},
	"npm":     {goPlatforms, release.writeNpmPackages},
	"wheel":   {goPlatforms, release.writeWheels},
	"vsix":    {extensionPlatforms, release.writeExtensions},
}

// release is one run of the command.
type release struct {
	version string
	// out is the absolute path of the folder that receives the files.
	out string
	// scratch is a folder that is removed afterwards.
	scratch string
}

func main() {
	number := pflag.String("version", version.Number, "version to stamp")
	out := pflag.String("out", "dist", "folder to write to")
	pflag.Usage = func() { fmt.Fprint(os.Stderr, usage, pflag.CommandLine.FlagUsages()) }
	pflag.Parse()
	if err := run(*number, *out, pflag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func run(number, out string, args []string) error {
	if len(args) == 0 || formats[args[0]].write == nil {
		return errors.New("say what to build: archive, npm, wheel or vsix (see --help)")
	}
	chosen := formats[args[0]]
	platforms, err := parsePlatforms(args[1:], chosen.platforms)
	if err != nil {
		return err
	}
	r, err := newRelease(number, out)
	if err != nil {
		return err
	}
	defer os.RemoveAll(r.scratch)
	if err := chosen.write(r, platforms); err != nil {
		return err
	}
	return r.writeChecksums()
}

func newRelease(number, out string) (r release, err error) {
	if _, err := os.Stat(mainPackage); err != nil {
		return r, fmt.Errorf("run this from the root of the repository: %w", err)
	}
	r.version = strings.TrimPrefix(number, "v")
	if !regexp.MustCompile(`^\d+\.\d+\.\d+(-[\w.]+)?$`).MatchString(r.version) {
		return r, fmt.Errorf("%q is not a version such as 1.2.3", number)
	}
	if r.out, err = filepath.Abs(out); err != nil {
		return r, err
	}
	if err := os.MkdirAll(r.out, 0o755); err != nil {
		return r, err
	}
	r.scratch, err = os.MkdirTemp("", "tooldef-release-")
	return r, err
}

// baseName names a platform's archive or extension, less the file's extension.
func (r release) baseName(p platform) string {
	return "tooldef_" + r.version + "_" + p.os + "_" + p.arch
}

// outputOf runs a command. Its messages are shown only if it fails.
func outputOf(command *exec.Cmd) (string, error) {
	var messages strings.Builder
	command.Stderr = &messages
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s%s", strings.Join(command.Args, " "), err, output, messages.String())
	}
	return string(output), nil
}
