package promises

import (
	"os"
	"path/filepath"
	"testing"
)

// Corpus returns the text of each real file under $TOOLDEF_CORPUS that a pattern matches, by its relative path.
// It skips the test if the variable is not set.
func Corpus(t testing.TB, patterns ...string) map[string]string {
	t.Helper()
	root := os.Getenv("TOOLDEF_CORPUS")
	if root == "" {
		t.Skip("set TOOLDEF_CORPUS to a folder of real tool files to run this test")
	}
	sources := map[string]string{}
	for _, pattern := range patterns {
		paths, err := filepath.Glob(filepath.Join(root, pattern))
		if err != nil || len(paths) == 0 {
			t.Fatalf("no file matches %s in %s: %v", pattern, root, err)
		}
		for _, path := range paths {
			content, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			relative, _ := filepath.Rel(root, path)
			sources[relative] = string(content)
		}
	}
	return sources
}
