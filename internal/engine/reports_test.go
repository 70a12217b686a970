package engine_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/tidwall/gjson"

	"tooldef/diagnostics"
	"tooldef/internal/config"
	"tooldef/internal/engine"
	"tooldef/internal/provider"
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
		switch value := report.Get("flags.1").Str; report.Get("flags.0").Str {
		case "--shape":
			settings.Document.Shape = shape.Named(value)
		case "--target":
			for name := range strings.SplitSeq(value, ",") {
				settings.Document.Targets = append(settings.Document.Targets, provider.Target(name))
			}
		}
		least, _ := diagnostics.ParseSeverity(report.Get("severity").Str)
		bad := engine.Analyze(string(files[1].Data), settings)
		if !slices.ContainsFunc(bad.Diagnostics, func(d *diagnostics.Diagnostic) bool {
			return d.Severity >= least && d.Pointer() == report.Get("pointer").Str
		}) {
			t.Errorf("%s: no %s at its pointer: %q", path, least, messagesFrom(bad, diagnostics.Hint))
		}
		good := engine.Analyze(string(files[2].Data), settings)
		if slices.ContainsFunc(good.Diagnostics, func(d *diagnostics.Diagnostic) bool { return d.Severity >= least && d.Rule.Group == "" }) {
			t.Errorf("%s: the repaired file is not clean: %q", path, messagesFrom(good, least))
		}
	}
}
