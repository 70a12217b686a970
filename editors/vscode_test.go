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

	for _, scenario := range []string{"authoring", "editing", "generated", "no-tools", "sources", "untrusted"} {
		t.Run(scenario, func(t *testing.T) {
			u := newUser(t)
			if scenario == "generated" {
				u.addGeneratedTools()
			}
			u.env = append(u.env, "VSIX="+packages[0], "WORKSPACE="+u.workspace, "CODE_SERVER="+codeServer(t), "CHROMIUM="+chromium)
			t.Log("\n" + u.run("npm", "run", "--silent", "--prefix", absolute(t, "vscode"), "e2e", "--", scenario))
		})
	}
}
