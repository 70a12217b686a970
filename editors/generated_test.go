//go:build e2e

package editors_test

import (
	"os"
	"path/filepath"

	"tooldef/diagnostics"
	"tooldef/internal/config"
	"tooldef/internal/engine"
	"tooldef/internal/testing/must"
)

// addGeneratedTools puts the real output of Zod and Pydantic in the workspace, as generated-*.tools.json.
// The folder "expected" gets each as it should be without its forbidden keywords.
func (u *user) addGeneratedTools() {
	u.t.Helper()
	for _, generator := range []string{"pydantic", "zod3", "zod4"} {
		content, err := os.ReadFile("../internal/engine/testdata/bulk/" + generator + ".tools.json")
		must.Succeed(u.t, err)
		portable := []string{diagnostics.Portable}
		a := engine.Analyze(string(content), config.Settings{ExtendSafeFixes: portable, Rules: diagnostics.Options{Requested: portable}})
		fixed, err := a.Fix(a.OnSave())
		must.Succeed(u.t, err)
		if fixed.Count == 0 {
			u.t.Fatalf("%s has nothing to fix", generator)
		}
		name := "generated-" + generator + ".tools.json"
		u.write(filepath.Join(u.workspace, name), a.Source())
		u.write(filepath.Join(u.workspace, "expected", name+".txt"), fixed.After.Source())
	}
}
