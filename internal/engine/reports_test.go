package engine_test

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/tidwall/gjson"

	"tooldef/diagnostics"
	"tooldef/internal/config"
	"tooldef/internal/engine"
	"tooldef/internal/shape"
)

// Each archive holds where a reported fault is and how grave, a file that has it, and the file repaired.
func TestReportedFaults(t *testing.T) {
	paths, _ := filepath.Glob("testdata/reports/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no reports")
	}
	for _, path := range paths {
		files := txtar.Parse([]byte(read(t, path))).Files
		report := gjson.ParseBytes(files[0].Data)
		var settings config.Settings
		if flags := report.Get("flags").Array(); len(flags) == 2 && flags[0].Str == "--shape" {
			settings.Document.Shape = shape.Named(flags[1].Str)
		}
		least, _ := diagnostics.ParseSeverity(report.Get("severity").Str)
		bad := engine.Analyze(string(files[1].Data), settings)
		if !slices.ContainsFunc(bad.Diagnostics, func(d *diagnostics.Diagnostic) bool {
			return d.Severity >= least && d.Pointer() == report.Get("pointer").Str
		}) {
			t.Errorf("%s: no %s at its pointer: %q", path, least, messagesFrom(bad, diagnostics.Hint))
		}
		if errors := messagesFrom(engine.Analyze(string(files[2].Data), settings), diagnostics.Error); errors != nil {
			t.Errorf("%s: the repaired file has errors: %q", path, errors)
		}
	}
}
