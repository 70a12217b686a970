//go:build e2e

package editors_test

import (
	"os/exec"
	"path/filepath"
	"testing"

	"tooldef/internal/testing/must"
)

// TestVSCode builds the .vsix and hands it to the scenarios in vscode/test, each of which gets a user of its own.
func TestVSCode(t *testing.T) {
	out := t.TempDir()
	goCommand(t, "run", "./internal/release", "--out", out, "vsix")
	packages, err := filepath.Glob(filepath.Join(out, "*.vsix"))
	must.Succeed(t, err)
	chromium, err := exec.LookPath("chromium")
	must.Succeed(t, err)

	play := func(t *testing.T, scenario string) (string, error) {
		u := newUser(t)
		if scenario == "generated" {
			u.addGeneratedTools()
		}
		u.env = append(u.env, "VSIX="+packages[0], "WORKSPACE="+u.workspace, "CODE_SERVER="+codeServer(t), "CHROMIUM="+chromium)
		return u.try("npm", "run", "--silent", "--prefix", absolute(t, "vscode"), "e2e", "--", scenario)
	}
	for _, scenario := range []string{"authoring", "editing", "generated", "no-tools", "sources", "untrusted"} {
		t.Run(scenario, func(t *testing.T) {
			output, err := play(t, scenario)
			if err != nil { // the browser now and then loses a key press
				t.Logf("the first of two tries failed: %v\n%s", err, output)
				output, err = play(t, scenario)
			}
			t.Log("\n" + output)
			must.Succeed(t, err)
		})
	}
}
