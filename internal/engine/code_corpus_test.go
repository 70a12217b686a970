package engine_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tooldef/internal/config"
	"tooldef/internal/engine"
	"tooldef/internal/tooldoc"
)

// The manifest lists the tools that Python's ast and the typescript package see in each file.
func TestCorpusOfSourceFiles(t *testing.T) {
	if os.Getenv("TOOLDEF_CORPUS") == "" {
		t.Skip("TOOLDEF_CORPUS is not set")
	}
	folder := filepath.Join(os.Getenv("TOOLDEF_CORPUS"), "source")
	_, rows, _ := strings.Cut(read(t, filepath.Join(folder, "MANIFEST.tsv")), "\n")
	for row := range strings.Lines(rows) {
		columns := strings.Split(strings.TrimRight(row, "\r\n"), "\t")
		file, want := columns[0], strings.FieldsFunc(columns[len(columns)-1], func(r rune) bool { return r == ',' })
		settings := config.Config{}.SettingsFor(file)
		settings.Found = true
		var got []string
		for tool := range engine.Analyze(read(t, filepath.Join(folder, file)), settings).Tools() {
			if tool.Kind == tooldoc.Function {
				got = append(got, tool.Name)
			}
		}
		slices.Sort(got)
		slices.Sort(want)
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", file, got, want)
		}
	}
}
