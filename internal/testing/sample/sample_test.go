package sample_test

import (
	"encoding/json"
	"testing"

	"tooldef/internal/config"
	"tooldef/internal/engine"
	"tooldef/internal/testing/sample"
)

// The benchmark's targets are set for inputs of these sizes, so a new rule or template must not move them far.
func TestSizes(t *testing.T) {
	for _, c := range []struct {
		name, text             string
		tools, bytes, findings int
	}{
		{"small", sample.Small(sample.Seed), 12, 14_000, 20},
		{"large", sample.Large(sample.Seed), 700, 670_000, 1100},
		{"minified", sample.Minified(sample.Seed), 700, 420_000, 1100},
		{"non-ASCII", sample.NonASCII(sample.Seed), 700, 670_000, 1100},
		{"huge", sample.Huge(sample.Seed), 7000, 6_700_000, 11_000},
		{"many parameters", sample.ManyParameters(sample.Seed, 1000), 1, 190_000, 250},
		{"similar names", sample.SimilarNames(sample.Seed, 700), 700, 670_000, 1100},
	} {
		t.Run(c.name, func(t *testing.T) {
			if !json.Valid([]byte(c.text)) {
				t.Fatal("not valid JSON")
			}
			analysis := engine.Analyze(c.text, config.Settings{})
			if got := len(analysis.Documents[0].Tools); got != c.tools {
				t.Errorf("%d tools, want %d", got, c.tools)
			}
			about(t, "bytes", len(c.text), c.bytes)
			about(t, "findings", len(analysis.Diagnostics), c.findings)
		})
	}
}

func about(t *testing.T, what string, got, want int) {
	t.Helper()
	if got < want*85/100 || got > want*115/100 {
		t.Errorf("%d %s, want about %d", got, what, want)
	}
}

func TestSeedDecidesTheText(t *testing.T) {
	first, again, other := sample.Small(7), sample.Small(7), sample.Small(8)
	if first != again {
		t.Error("one seed gave two texts")
	}
	if first == other {
		t.Error("two seeds gave one text")
	}
}

func TestFolderHoldsDifferentFiles(t *testing.T) {
	paths, texts := map[string]bool{}, map[string]bool{}
	for _, file := range sample.Folder(sample.Seed, 60) {
		paths[file.Path], texts[file.Text] = true, true
	}
	if len(paths) != 60 || len(texts) != 60 {
		t.Errorf("%d paths and %d texts, want 60 of each", len(paths), len(texts))
	}
}
