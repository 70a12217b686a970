package editors_test

import (
	"os"
	"strings"
	"testing"

	"tooldef/internal/shape"
	"tooldef/internal/syntax"
	"tooldef/internal/testing/must"
)

// A search, and each editor, looks at a file only if it holds one of the keys on its own list.
func TestEveryShapesSchemaKeyIsLookedFor(t *testing.T) {
	for _, s := range shape.All {
		if !syntax.IsSchemaKey(s.SchemaKey) {
			t.Errorf("internal/syntax/prefilter.go lacks %s", s.SchemaKey)
		}
		for _, path := range []string{"neovim/lsp/tooldef.lua", "vscode/src/demand.ts"} {
			source, err := os.ReadFile(path)
			must.Succeed(t, err)
			if !strings.Contains(string(source), s.SchemaKey) {
				t.Errorf("%s lacks %s", path, s.SchemaKey)
			}
		}
	}
}
