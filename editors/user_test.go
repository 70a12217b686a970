//go:build e2e

package editors_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"tooldef/internal/testing/must"
)

// user is a person with an empty home folder and a fresh copy of the workspace.
type user struct {
	t         *testing.T
	home      string
	workspace string
	env       []string
}

func newUser(t *testing.T) *user {
	t.Helper()
	// Not t.TempDir: the editors put sockets here, whose paths must be short.
	home, err := os.MkdirTemp("", "tooldef-")
	must.Succeed(t, err)
	t.Cleanup(func() { must.Succeed(t, os.RemoveAll(home)) })
	u := &user{t: t, home: home, workspace: filepath.Join(home, "mon café")}
	u.env = []string{
		"HOME=" + home, "TMPDIR=" + home, "LANG=C.UTF-8", "SHELL=/bin/sh",
		"PATH=" + filepath.Join(home, "bin") + ":" + os.Getenv("PATH"),
	}

	archive, err := txtar.ParseFile("testdata/workspace.txtar")
	must.Succeed(t, err)
	must.Succeed(t, txtar.Write(archive, u.workspace))
	for _, name := range []string{"emoji.tools.json", "save.tools.json", "claude-tools.json", "deep/unopened.tools.json"} {
		u.write(filepath.Join(u.workspace, name), u.read("plain.json"))
	}
	return u
}

// installServers puts tooldef and the usual JSON server on the user's PATH.
func (u *user) installServers() {
	u.t.Helper()
	goCommand(u.t, "build", "-o", filepath.Join(u.home, "bin", "tooldef"), "./cmd/tooldef")
	server := filepath.Join(codeServer(u.t), "lib/vscode/extensions/json-language-features/server/dist/node/jsonServerMain.js")
	launcher := filepath.Join(u.home, "bin", "vscode-json-language-server")
	u.write(launcher, "#!/bin/sh\nexec node '"+server+"' \"$@\"\n")
	must.Succeed(u.t, os.Chmod(launcher, 0o755))
}

// codeServer returns the folder of code-server's files, as conda-forge lays them out.
func codeServer(t *testing.T) string {
	t.Helper()
	launcher, err := exec.LookPath("code-server")
	must.Succeed(t, err)
	return filepath.Join(launcher, "../../share/code-server")
}

// run runs a program in the workspace and returns its output. Whatever is left in its process group is then ended.
func (u *user) run(program string, args ...string) string {
	u.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), 20*time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, program, args...)
	command.Dir, command.Env, command.WaitDelay = u.workspace, u.env, 30*time.Second
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	output, err := command.CombinedOutput()
	if command.Process != nil {
		_ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL) // fails when nothing is left
	}
	if err != nil {
		u.t.Fatalf("%s %s: %v\n%s", program, strings.Join(args, " "), err, output)
	}
	return string(output)
}

// read returns the text of a file in the workspace.
func (u *user) read(name string) string {
	u.t.Helper()
	content, err := os.ReadFile(filepath.Join(u.workspace, name))
	must.Succeed(u.t, err)
	return string(content)
}

func (u *user) write(path, content string) {
	u.t.Helper()
	must.Succeed(u.t, os.MkdirAll(filepath.Dir(path), 0o755))
	must.Succeed(u.t, os.WriteFile(path, []byte(content), 0o644))
}

// goCommand runs go at the root of the repository, with the caller's caches.
func goCommand(t *testing.T, args ...string) {
	t.Helper()
	command := exec.Command("go", args...)
	command.Dir = ".."
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("go %s: %v\n%s", strings.Join(args, " "), err, output)
	}
}

func absolute(t *testing.T, path string) string {
	t.Helper()
	path, err := filepath.Abs(path)
	must.Succeed(t, err)
	return path
}
