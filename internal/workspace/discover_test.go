package workspace

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestSearchSkipsLargeAndMinifiedFiles(t *testing.T) {
	const tool = `{"name": "find", "input_schema": {"type": "object", "properties": {}}}`
	padding := strings.Repeat(" ", 10_000)
	root := tree(t, map[string]string{
		"one-line.json": tool + padding, "large.json": tool + strings.Repeat("\n", maxFoundSize),
		"plain.js": "const tool = " + tool, "bundle.js": "const tool = " + tool + padding,
		"large.tools.json": tool + strings.Repeat("\n", maxFoundSize),
	})
	files, candidates := new(Configs).Search(t.Context(), root)
	var names []string
	for _, file := range files {
		names = append(names, filepath.Base(file.Path))
	}
	if !slices.Equal(names, []string{"large.tools.json", "one-line.json", "plain.js"}) || candidates != 4 {
		t.Errorf("got %q among %d candidates", names, candidates)
	}
}
