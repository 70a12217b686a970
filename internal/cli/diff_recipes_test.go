//go:build unix

package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"tooldef/internal/testing/must"
)

const (
	looseTool  = `{"name": "wait", "inputSchema": {"type": "object", "properties": {"seconds": {"type": "number"}}}}`
	strictTool = `{"name": "wait", "inputSchema": {"type": "object", "properties": {"seconds": {"type": "integer"}}}}`
)

// recipeSteps returns the commands that a pattern captures in docs/ci.md.
func recipeSteps(t *testing.T, pattern string, wantCount int) (steps []string) {
	t.Helper()
	page, err := os.ReadFile(filepath.Join(examples, "..", "ci.md"))
	must.Succeed(t, err)
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(string(page), -1) {
		steps = append(steps, match[1])
	}
	if len(steps) != wantCount {
		t.Fatalf("the page has the steps %q", steps)
	}
	return steps
}

func assertStep(t *testing.T, dir, step string, wantCode int, wantText string) {
	t.Helper()
	command := shell(dir, step)
	out, _ := command.CombinedOutput()
	if code := command.ProcessState.ExitCode(); code != wantCode || !strings.Contains(string(out), wantText) {
		t.Errorf("%s: exit code %d, want %d and %q:\n%s", step, code, wantCode, wantText, out)
	}
}

func TestSnapshotRecipe(t *testing.T) {
	steps, dir := recipeSteps(t, "```sh snapshot\n(.*)\n", 2), t.TempDir()
	serving := func(tool string) (take, compare string) {
		server := strings.NewReplacer("node server.js", "fakeserver sound '"+tool+"'")
		return server.Replace(steps[0]), server.Replace(steps[1])
	}
	take, compare := serving(looseTool)
	assertStep(t, dir, take, exitClean, "")
	assertStep(t, dir, compare, exitClean, "No changes.")

	take, compare = serving(strictTool)
	assertStep(t, dir, compare, exitFindings, `call that breaks: {"seconds":0.5}`)
	assertStep(t, dir, take, exitClean, "")
	assertStep(t, dir, compare, exitClean, "No changes.")

	assertStep(t, dir, strings.Replace(compare, "sound", "crash", 1), exitTrouble, "not compared")
}

func TestBreakingChangesRecipe(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip(err)
	}
	step, dir := recipeSteps(t, `run: (tooldef diff --against .*)`, 1)[0], t.TempDir()
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	for _, tool := range []string{looseTool, strictTool} {
		write(t, filepath.Join(dir, "a.tools.json"), tool)
		assertStep(t, dir, "git init -q && git add . && git -c user.name=test -c user.email=test commit -qm change", 0, "")
	}
	assertStep(t, dir, step, exitFindings, "::error file=a.tools.json,line=1,")
}
