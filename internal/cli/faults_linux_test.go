package cli

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/fsnotify/fsnotify"

	"tooldef/internal/jsontree"
	"tooldef/internal/testing/must"
)

// padded is a file with one safe fix, and as many spaces behind it as asked for.
func padded(typeName string, size int) string {
	return `[{"name": "ping", "input_schema": {"type": "` + typeName + `"}}]` + strings.Repeat(" ", size)
}

func content(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func demand(t *testing.T, command *exec.Cmd, code int, parts ...string) {
	t.Helper()
	out, _ := command.CombinedOutput()
	if got := command.ProcessState.ExitCode(); got != code ||
		slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(string(out), part) }) {
		t.Errorf("%v exits %d, want %d and %q:\n%.2000s", command.Args, got, code, parts, out)
	}
}

// A fix that never writes to the old file leaves a whole one, whenever it is killed.
func TestFixNeverWritesToTheOldFile(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "a.tools.json")
	write(t, path, padded("Object", 0))
	old, err := os.Open(path)
	must.Succeed(t, err)
	defer old.Close()
	demand(t, shell(dir, "tooldef check --fix"), exitFindings, "1 fixed")
	kept, err := io.ReadAll(old)
	must.Succeed(t, err)
	if string(kept) != padded("Object", 0) || content(t, path) != padded("object", 0) {
		t.Errorf("the old file holds %s, and the new one %s", kept, content(t, path))
	}
}

func TestMessagesFollowAReportThatIsOneDocument(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "a.tools.json"), "[]")
	write(t, filepath.Join(dir, "tooldef.json"), `{"rulez": 1}`)
	for _, format := range []string{"json", "sarif"} {
		out, _ := shell(dir, "tooldef check --output-format "+format).CombinedOutput()
		if report, _, found := strings.Cut(string(out), "\ntooldef: tooldef.json is not"); !found || len(jsontree.Parse(report).Errors) > 0 {
			t.Errorf("%s:\n%s", format, out)
		}
	}
}

func TestFailedWriteLeavesTheFile(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "a.tools.json"), padded("Object", 1<<20))
	write(t, filepath.Join(dir, "b.tools.json"), padded("Object", 0))
	// A limit on file size stops a write part-way, as a full disk does.
	demand(t, shell(dir, "ulimit -f 8; tooldef check --fix"), exitTrouble, "a.tools.json was not fixed: file too large", "1 fixed")
	if entries, _ := os.ReadDir(dir); len(entries) != 2 || content(t, filepath.Join(dir, "a.tools.json")) != padded("Object", 1<<20) {
		t.Errorf("the file changed, or the folder holds more: %v", entries)
	}
}

func TestLimitsUnderACap(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "deep.tools.json"), strings.Repeat("[", 4<<20))
	write(t, filepath.Join(dir, "full.tools.json"), padded("Object", jsontree.MaxSize-len(padded("Object", 0))))
	write(t, filepath.Join(dir, "huge.tools.json"), "")
	if err := os.Truncate(filepath.Join(dir, "huge.tools.json"), 64<<30); err != nil {
		t.Fatal(err)
	}
	write(t, filepath.Join(dir, "small.tools.json"), padded("Object", 0))
	limits := "ulimit -t 20; "
	if info, _ := debug.ReadBuildInfo(); !slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		limits += "ulimit -d 400000; " // kilobytes; the race detector alone maps more
	}
	demand(t, shell(dir, limits+"tooldef check"), exitTrouble,
		"levels deep", "--> full.tools.json:1:", "huge.tools.json cannot be read: it is over the limit of 32 MB", "--> small.tools.json:1:")
	demand(t, shell(dir, limits+"yes | tooldef check -"), exitTrouble, "over the limit")
}

func TestNamedPipes(t *testing.T) {
	dir := t.TempDir()
	demand(t, shell(dir, "(sleep 0.2; echo '[]') | tooldef check /dev/stdin"), exitClean, "in 1 file")
	demand(t, shell(dir, "mkfifo late; (sleep 0.2; echo '[]' > late) & tooldef check late"), exitClean, "in 1 file")
	write(t, filepath.Join(dir, "a.json"), padded("object", 0))
	demand(t, shell(dir, "cat a.json | tooldef diff /dev/stdin a.json"), exitClean)
	demand(t, shell(dir, "cat a.json | tooldef convert --to openai /dev/stdin"), exitClean, `"function"`)
	demand(t, shell(dir, "tooldef check /dev/zero"), exitTrouble, "not a regular file")
}

func TestWithoutPermission(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"a/closed.tools.json", "b/fixed.tools.json", "c.tools.json", "d.tools.json"} {
		write(t, filepath.Join(dir, name), padded("Object", 0))
	}
	demand(t, shell(dir, `cp "$(command -v tooldef)" . && chmod 755 .. . tooldef && chmod 0 a c.tools.json && chmod 555 b`), 0)
	defer demand(t, shell(dir, "chmod 755 a b"), 0)
	command := shell(dir, "./tooldef check --fix")
	if os.Geteuid() == 0 { // permissions do not bind root
		command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
	}
	demand(t, command, exitTrouble, "a cannot be read: permission denied", "b/fixed.tools.json was not fixed: permission denied",
		"c.tools.json cannot be read: permission denied", "in 2 files")
}

func manyFiles(t *testing.T, count int) (dir string) {
	t.Helper()
	dir = t.TempDir()
	for i := range count {
		write(t, filepath.Join(dir, fmt.Sprintf("%03d.tools.json", i)), padded("Object", 0))
	}
	return dir
}

func TestClosedPipeDoesNotEndTheFixing(t *testing.T) {
	dir := manyFiles(t, 200)
	reader, writer, err := os.Pipe()
	must.Succeed(t, err)
	must.Succeed(t, reader.Close())
	defer writer.Close()
	command := shell(dir, "tooldef check --fix --all")
	command.Stdout = writer
	_ = command.Run() // it cannot write its report
	if got := content(t, filepath.Join(dir, "199.tools.json")); got != padded("object", 0) {
		t.Errorf("the last file holds %s", got)
	}
}

func TestSignalLeavesNoTemporaryFile(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		dir := manyFiles(t, 200)
		events, err := fsnotify.NewWatcher()
		must.Succeed(t, err)
		defer events.Close()
		must.Succeed(t, events.Add(dir))
		command := shell(dir, "exec tooldef check --fix")
		must.Succeed(t, command.Start())
		<-events.Events // the first temporary file
		must.Succeed(t, command.Process.Signal(signal))
		_ = command.Wait()
		if left, _ := filepath.Glob(filepath.Join(dir, ".tooldef-*")); left != nil {
			t.Errorf("%v leaves %q", signal, left)
		}
	}
}
