//go:build e2e

package main

import (
	"archive/zip"
	"bufio"
	"context"
	"debug/buildinfo"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/uri"

	"tooldef/internal/testing/must"
	"tooldef/internal/version"
)

const faultyTool = `{"name": "wait", "description": "Pauses the run for a while, then returns nothing.", "input_schema": {"type": "object",
  "properties": {"seconds": {"type": "int", "description": "How long to pause"}}, "required": ["seconds"]}}`

// buildAll builds one format for every platform, and returns the folder that holds the packages.
func buildAll(t *testing.T, format string, wantCount int) string {
	t.Helper()
	out := t.TempDir()
	output(t, root, "go", "run", "./internal/release", "--version", "v9.8.7", "--out", out, format, "all")
	if verified := output(t, out, "sha256sum", "--check", "checksums.txt"); strings.Count(verified, ": OK") != wantCount {
		t.Errorf("want %d packages:\n%s", wantCount, verified)
	}
	return out
}

func TestArchives(t *testing.T) {
	out := buildAll(t, "archive", 6)
	for _, p := range goPlatforms {
		name := "tooldef_9.8.7_" + p.os + "_" + p.arch
		extension := ".tar.gz"
		if p.os == "windows" {
			extension = ".zip"
		}
		dir := filepath.Join(unpack(t, filepath.Join(out, name+extension)), name)
		program := filepath.Join(dir, p.programName())
		assertBuiltFor(t, p, program, filepath.Join(dir, noticesName))
		if p.os == runtime.GOOS && p.arch == runtime.GOARCH {
			assertMainJob(t, program)
			assertVersion(t, program, "9.8.7")
		}
	}
}

func TestExtensions(t *testing.T) {
	out := buildAll(t, "vsix", 8)
	for _, p := range extensionPlatforms {
		dir := unpack(t, filepath.Join(out, "tooldef_9.8.7_"+p.os+"_"+p.arch+".vsix"))
		assertHolds(t, filepath.Join(dir, "extension.vsixmanifest"), `Version="9.8.7"`, `TargetPlatform="`+p.nodeName()+`"`)
		programs, err := filepath.Glob(filepath.Join(dir, "extension/bin/*"))
		must.Succeed(t, err)
		if len(programs) != 1 || filepath.Base(programs[0]) != p.programName() {
			t.Fatalf("%s: bundles %v", p, programs)
		}
		notices := filepath.Join(dir, "extension", noticesName)
		assertBuiltFor(t, p, programs[0], notices)
		assertHolds(t, notices, "vscode-languageclient", "Microsoft Corporation")
	}
}

func TestNpmPackages(t *testing.T) {
	out := buildAll(t, "npm", 7)
	for _, p := range goPlatforms {
		dir := filepath.Join(unpack(t, filepath.Join(out, "tooldef-"+p.nodeName()+"-9.8.7.tgz")), "package")
		assertBuiltFor(t, p, filepath.Join(dir, p.programName()), filepath.Join(dir, noticesName))
	}

	project := projectWith(t, out)
	hideGo(t, "node", "npm")
	t.Setenv("npm_config_offline", "true")
	t.Setenv("npm_config_cache", t.TempDir())
	must.Succeed(t, writeFiles(project, file{name: "package.json", content: []byte("{}")}))
	output(t, project, "sh", "-c", strings.ReplaceAll(documented(t, "install.md", "npm install"), version.Number, "9.8.7"))
	output(t, project, "npm", "ci")
	program := filepath.Join(project, "node_modules", ".bin", "tooldef")
	assertMainJob(t, program)
	assertVersion(t, program, "9.8.7")

	output(t, project, "npm", "ci", "--omit=optional")
	printed, err := exec.Command(program, "version").CombinedOutput()
	if exitCode(err) != 2 || !strings.Contains(string(printed), "is missing") {
		t.Errorf("without the platform's package: %v\n%s", err, printed)
	}
}

func TestWheels(t *testing.T) {
	out := buildAll(t, "wheel", 6)
	for _, p := range goPlatforms {
		wheel := filepath.Join(out, "tooldef-9.8.7-py3-none-"+p.wheelTags+".whl")
		dir := t.TempDir()
		output(t, dir, "python3", "-m", "wheel", "unpack", wheel) // it checks the hashes in RECORD, which pip does not
		stem := filepath.Join(dir, "tooldef-9.8.7", "tooldef-9.8.7")
		assertBuiltFor(t, p, filepath.Join(stem+".data", "scripts", p.programName()), filepath.Join(stem+".dist-info", noticesName))
	}

	for _, page := range []string{"install.md", "ci.md"} {
		t.Run(page, func(t *testing.T) {
			project := projectWith(t, out)
			output(t, project, "python3", "-m", "venv", ".venv")
			hideGo(t)
			output(t, project, "sh", "-c", ". .venv/bin/activate && "+documented(t, page, "pip install"))
			program := filepath.Join(project, ".venv", "bin", "tooldef")
			assertMainJob(t, program)
			assertVersion(t, program, "9.8.7")
		})
	}
}

func TestInstallFromAClone(t *testing.T) {
	checkout, err := filepath.Abs(root)
	must.Succeed(t, err)
	clone, bin := t.TempDir(), t.TempDir()
	output(t, root, "git", "clone", "--quiet", "file://"+checkout, clone)
	commit := output(t, clone, "git", "rev-parse", "HEAD")
	t.Setenv("GOBIN", bin)
	output(t, clone, "go", "install", "-buildvcs=auto", "./cmd/tooldef") // Go's default, which a machine may have turned off
	must.Succeed(t, os.RemoveAll(clone))
	assertMainJob(t, filepath.Join(bin, "tooldef"))
	assertVersion(t, filepath.Join(bin, "tooldef"), version.Number+"+"+commit[:7]+"\n")
}

func TestGitHubRecipesPassActionlint(t *testing.T) {
	recipes := regexp.MustCompile("(?s)```yaml\n(name: .*?)```").FindAllStringSubmatch(read(t, filepath.Join(root, "docs", "ci.md")), -1)
	if len(recipes) == 0 {
		t.Fatal("the page has no workflow")
	}
	for _, recipe := range recipes {
		dir := t.TempDir()
		must.Succeed(t, writeFiles(dir, file{name: "workflow.yml", content: []byte(recipe[1])}))
		output(t, dir, "actionlint", "workflow.yml")
	}
}

// projectWith returns a new project that holds nothing but the packages, in the folder that the docs name.
func projectWith(t *testing.T, packages string) string {
	t.Helper()
	project := t.TempDir()
	must.Succeed(t, os.CopyFS(filepath.Join(project, "vendor"), os.DirFS(packages)))
	return project
}

// documented returns the first command on a page of the docs that starts with the words.
func documented(t *testing.T, page, start string) string {
	t.Helper()
	command := regexp.MustCompile(start + " .*").FindString(read(t, filepath.Join(root, "docs", page)))
	if command == "" {
		t.Fatalf("%s does not show %s", page, start)
	}
	return command
}

// hideGo leaves nothing on PATH but a shell and the named programs.
func hideGo(t *testing.T, programs ...string) {
	t.Helper()
	bin := t.TempDir()
	for _, name := range append(programs, "sh") {
		path, err := exec.LookPath(name)
		must.Succeed(t, err)
		must.Succeed(t, os.Symlink(path, filepath.Join(bin, name)))
	}
	t.Setenv("PATH", bin)
}

func assertVersion(t *testing.T, program, want string) {
	t.Helper()
	if got := output(t, ".", program, "version"); !strings.HasPrefix(got, "tooldef "+want) {
		t.Errorf("the version is %q, want %q", got, want)
	}
}

// assertMainJob has the program find a fault in a folder of its own, fix it, and report it over LSP.
func assertMainJob(t *testing.T, program string) {
	t.Helper()
	dir := t.TempDir()
	file := filepath.Join(dir, "wait.tools.json")
	must.Succeed(t, os.WriteFile(file, []byte(faultyTool), 0o644))

	check := exec.Command(program, "check")
	check.Dir = dir
	report, err := check.CombinedOutput()
	if exitCode(err) != 1 || !strings.Contains(string(report), "unknown-type") {
		t.Errorf("check: %v\n%s", err, report)
	}
	output(t, dir, program, "check", "--fix")
	fixed, err := os.ReadFile(file)
	must.Succeed(t, err)
	if string(fixed) != strings.Replace(faultyTool, `"int"`, `"integer"`, 1) {
		t.Errorf("--fix wrote %s", fixed)
	}
	assertServes(t, program, dir)
}

func assertServes(t *testing.T, program, dir string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	server := exec.CommandContext(ctx, program, "server")
	server.Dir = dir
	in, err := server.StdinPipe()
	must.Succeed(t, err)
	out, err := server.StdoutPipe()
	must.Succeed(t, err)
	must.Succeed(t, server.Start())
	for _, message := range []string{
		`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"processId":null,"rootUri":null,"capabilities":{}}}`,
		`{"jsonrpc":"2.0","method":"initialized","params":{}}`,
		fmt.Sprintf(`{"jsonrpc":"2.0","method":"textDocument/didOpen","params":{"textDocument":{"uri":%q,"languageId":"json","version":1,"text":%q}}}`,
			uri.File(filepath.Join(dir, "new.tools.json")), faultyTool),
	} {
		_, err := fmt.Fprintf(in, "Content-Length: %d\r\n\r\n%s", len(message), message)
		must.Succeed(t, err)
	}
	if !regexp.MustCompile(`"code":"unknown-type"`).MatchReader(bufio.NewReader(out)) {
		t.Error("the server published no finding")
	}
	must.Succeed(t, in.Close())
	_ = server.Wait() // the exit code of a server that was not shut down is not the point here
}

// assertBuiltFor also holds the notices to the modules that the program itself says it contains.
func assertBuiltFor(t *testing.T, p platform, program, notices string) {
	t.Helper()
	info, err := buildinfo.ReadFile(program)
	must.Succeed(t, err)
	for _, want := range []string{"GOOS=" + p.goos(), "GOARCH=" + p.arch, "CGO_ENABLED=0", "-trimpath=true"} {
		if !strings.Contains(info.String(), want) {
			t.Errorf("%s was not built with %s", program, want)
		}
	}
	for _, module := range info.Deps {
		assertHolds(t, notices, module.Path+" "+module.Version)
	}
}

func assertHolds(t *testing.T, path string, wanted ...string) {
	t.Helper()
	content := read(t, path)
	for _, want := range wanted {
		if !strings.Contains(content, want) {
			t.Errorf("%s lacks %s", path, want)
		}
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	must.Succeed(t, err)
	return string(content)
}

// unpack returns a new folder with the content of a zip file or a gzipped tar file.
func unpack(t *testing.T, path string) string {
	t.Helper()
	dir := t.TempDir()
	if strings.HasSuffix(path, "gz") {
		output(t, dir, "tar", "-xzf", path)
		return dir
	}
	archive, err := zip.OpenReader(path)
	must.Succeed(t, err)
	defer archive.Close()
	must.Succeed(t, os.CopyFS(dir, archive))
	return dir
}

func exitCode(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	}
	return 0
}

func output(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	command := exec.Command(program, args...)
	command.Dir = dir
	printed, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", program, args, err, printed)
	}
	return string(printed)
}
