package server_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"tooldef/internal/cli"
	"tooldef/internal/config"
	"tooldef/internal/engine"
	"tooldef/internal/testing/fakeeditor"
	"tooldef/internal/testing/must"
	"tooldef/internal/testing/promises"
	"tooldef/internal/testing/sample"
)

// agree checks that the editor shows the engine's findings, and that fix-all leaves the bytes that the command does.
func agree(t *testing.T, e *fakeeditor.Editor, source string) {
	t.Helper()
	e.Open(toolFile, source)
	defer e.Close(toolFile)
	analysis := engine.Analyze(source, config.Settings{})
	findings := e.Findings(toolFile)
	equal(t, len(findings), min(len(analysis.Diagnostics), 5000))
	if len(findings) < 5000 {
		for i, d := range analysis.Diagnostics {
			equal(t, findings[i].Get("message").Str, d.Message())
		}
	}
	for _, action := range e.ActionsIn(toolFile, 0, 0, "source.fixAll") {
		e.Run(action)
	}
	path := filepath.Join(t.TempDir(), toolFile)
	must.Succeed(t, os.WriteFile(path, []byte(source), 0o644))
	cli.Run([]string{"check", "--fix", "--isolated", path}, nil, io.Discard, io.Discard)
	fixed, err := os.ReadFile(path)
	must.Succeed(t, err)
	if e.Text(toolFile) != string(fixed) {
		t.Error("the editor and the command fixed the file differently")
	}
	// The server's copy must have followed the edits too.
	equal(t, len(e.Findings(toolFile)), min(len(engine.Analyze(string(fixed), config.Settings{}).Diagnostics), 5000))
	e.Forget()
}

func TestServerAndCommandAgree(t *testing.T) {
	e := start(t, options{})
	small := sample.Small(sample.Seed)
	for _, source := range []string{
		small, "\ufeff" + strings.ReplaceAll(small, "\n", "\r\n"), sample.NonASCII(sample.Seed),
		// Neighbours that share a comma, and a fix inside what another fix moves.
		`{"name":"a😀","input_schema":{"$schema":"x","additionalProperties":true,"properties":{"n":{"allOf":[{"type":"int","nullable":false},]}}}}`,
	} {
		agree(t, e, source)
	}
}

func TestServerAndCommandAgreeOnTheCorpus(t *testing.T) {
	corpus := promises.Corpus(t, "files/*/*.json", "json-valid/*.json", "recorded/*/*/*.json")
	e := start(t, options{})
	for name, source := range corpus {
		if utf8.ValidString(source) { // the protocol carries no other text
			agree(t, e, source)
			if t.Failed() {
				t.Fatal(name)
			}
		}
	}
}
