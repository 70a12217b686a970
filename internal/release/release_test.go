//go:build e2e

package main

import (
	"archive/zip"
	"bufio"
	"context"
	"debug/buildinfo"
	"errors"
	"fmt"
	"io/fs"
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
)

const (
	root       = "../.."
	faultyTool = `{"name": "wait", "description": "Pauses the run for a while, then returns nothing.", "input_schema": {"type": "object",
  "properties": {"seconds": {"type": "int", "description": "How long to pause"}}, "required": ["seconds"]}}`
)

func TestArchives(t *testing.T) {
	out := t.TempDir()
	output(t, root, "go", "run", "./internal/release", "--version", "v9.8.7", "--out", out, "archive", "all")
	if verified := output(t, out, "sha256sum", "--check", "checksums.txt"); strings.Count(verified, ": OK") != 6 {
		t.Errorf("want six archives:\n%s", verified)
	}
	for _, p := range allPlatforms {
		name := "tooldef_9.8.7_" + p.os + "_" + p.arch
		if p.os == "windows" {
			must.Succeed(t, os.CopyFS(out, openZip(t, filepath.Join(out, name+".zip"))))
		} else {
			output(t, out, "tar", "-xzf", name+".tar.gz")
		}
		program := filepath.Join(out, name, p.program())
		assertBuiltFor(t, program, p)
		if p.os == runtime.GOOS && p.arch == runtime.GOARCH {
			assertMainJob(t, program)
			if version := output(t, out, program, "version"); !strings.Contains(version, "9.8.7") {
				t.Errorf("the version is %q", version)
			}
		}
	}
}

func TestExtensions(t *testing.T) {
	out := t.TempDir()
	output(t, root, "go", "run", "./internal/release", "--version", "9.8.7", "--out", out, "vsix", "all")
	for _, p := range allPlatforms {
		vsix := openZip(t, filepath.Join(out, "tooldef_9.8.7_"+p.os+"_"+p.arch+".vsix"))
		manifest, err := fs.ReadFile(vsix, "extension.vsixmanifest")
		must.Succeed(t, err)
		for _, want := range []string{`Version="9.8.7"`, `TargetPlatform="` + p.vscode + `"`} {
			if !strings.Contains(string(manifest), want) {
				t.Errorf("%s: the manifest lacks %s", p, want)
			}
		}
		unpacked := t.TempDir()
		must.Succeed(t, os.CopyFS(unpacked, vsix))
		programs, err := filepath.Glob(filepath.Join(unpacked, "extension/bin/*"))
		must.Succeed(t, err)
		if len(programs) != 1 || filepath.Base(programs[0]) != p.program() {
			t.Fatalf("%s: bundles %v", p, programs)
		}
		assertBuiltFor(t, programs[0], p)
	}
}

func TestInstallFromAClone(t *testing.T) {
	checkout, err := filepath.Abs(root)
	must.Succeed(t, err)
	clone, bin := t.TempDir(), t.TempDir()
	output(t, root, "git", "clone", "--quiet", "file://"+checkout, clone)
	t.Setenv("GOBIN", bin)
	output(t, clone, "go", "install", "./cmd/tooldef")
	must.Succeed(t, os.RemoveAll(clone))
	assertMainJob(t, filepath.Join(bin, "tooldef"))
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
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 1 || !strings.Contains(string(report), "unknown-type") {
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

func assertBuiltFor(t *testing.T, program string, p platform) {
	t.Helper()
	info, err := buildinfo.ReadFile(program)
	must.Succeed(t, err)
	for _, want := range []string{"GOOS=" + p.os, "GOARCH=" + p.arch, "CGO_ENABLED=0", "-trimpath=true"} {
		if !strings.Contains(info.String(), want) {
			t.Errorf("%s was not built with %s", program, want)
		}
	}
}

func openZip(t *testing.T, path string) fs.FS {
	t.Helper()
	archive, err := zip.OpenReader(path)
	must.Succeed(t, err)
	t.Cleanup(func() { archive.Close() })
	return archive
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
