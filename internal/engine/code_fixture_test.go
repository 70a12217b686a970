package engine_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"github.com/rogpeppe/go-internal/txtar"

	"tooldef/internal/config"
	"tooldef/internal/engine"
	"tooldef/internal/fix"
	"tooldef/internal/testing/must"
	"tooldef/internal/text"
)

func TestFindingsAndFixesInEachSyntax(t *testing.T) {
	const path = "testdata/code.txtar"
	written := read(t, path)
	archive := txtar.Parse([]byte(written))
	got := &txtar.Archive{Comment: archive.Comment}
	for _, file := range archive.Files {
		if strings.HasSuffix(file.Name, ".out") {
			continue
		}
		settings := config.Config{}.SettingsFor(file.Name)
		settings.Found = strings.HasPrefix(file.Name, "found")
		a := engine.Analyze(string(file.Data), settings)
		got.Files = append(got.Files, file, txtar.File{Name: file.Name + ".out", Data: []byte(outcomeOf(a))})
		if fixed, _ := a.Fix(fix.Selection{Unsafe: true}); settings.Found && fixed.Count > 0 {
			t.Errorf("%s: a found file is fixed in bulk", file.Name)
		}
	}
	if *update {
		must.Succeed(t, os.WriteFile(path, txtar.Format(got), 0o644))
	} else if diff := udiff.Unified("want", "got", written, string(txtar.Format(got))); diff != "" {
		t.Error(diff)
	}
}

func outcomeOf(a *engine.Analysis) string {
	var out strings.Builder
	source := a.Source()
	for _, d := range a.Diagnostics {
		span := d.Span()
		fmt.Fprintf(&out, "%d: %s %s at %s\n", 1+strings.Count(source[:span.Start], "\n"), d.Severity, d.Rule.Name, source[span.Start:span.End])
		for _, fix := range d.AllFixes() {
			fmt.Fprintf(&out, "  %s\n", fix.Title)
			for line := range strings.Lines(udiff.Unified("", "", source, text.Apply(source, fix.Edits()))) {
				isHeader := strings.HasPrefix(line, "---") || strings.HasPrefix(line, "+++")
				if !isHeader && strings.ContainsAny(line[:1], "+-") {
					out.WriteString("    " + line)
				}
			}
		}
	}
	return out.String()
}
