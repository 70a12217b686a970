//go:build e2e

package engine_test

import (
	"encoding/json"
	"os/exec"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tooldef/internal/jsontree"
	"tooldef/internal/syntax"
	"tooldef/internal/testing/must"
	"tooldef/internal/testing/promises"
)

// Each program reads a JSON array of files that this test wrote, and prints what each assigns to "tools".
const (
	runPython = `import json, sys
def run(code):
    scope = {}
    exec(code, scope)
    return json.dumps(scope["tools"])
print(json.dumps([run(code) for code in json.load(sys.stdin)]))`

	runTypeScript = `const ts = require("typescript");
const run = (code) => {
  const { outputText, diagnostics } = ts.transpileModule(code, { reportDiagnostics: true });
  return diagnostics.length > 0 ? "a syntax error" : JSON.stringify(new Function(outputText + "; return tools;")());
};
console.log(JSON.stringify(JSON.parse(require("fs").readFileSync(0, "utf8")).map(run)));`
)

func TestRealParsersReadEachFixAsTheFixedJSON(t *testing.T) {
	pairs := map[syntax.Syntax][]promises.FixedPair{}
	rapid.Check(t, func(t *rapid.T) {
		json, code := drawSpellings(t)
		fixed, err := promises.FixedPairs(json, code)
		if err != nil {
			t.Fatal(err)
		}
		language := syntax.Of(code.Settings.Document.Filename)
		pairs[language] = append(append(pairs[language], promises.FixedPair{Title: "no fix", Code: code.Source(), JSON: json.Source()}), fixed...)
	})
	node := exec.Command("node", "-e", runTypeScript)
	node.Dir = "../../editors/vscode" // for its typescript package
	compareValues(t, exec.Command("python3", "-c", runPython), pairs[syntax.Python])
	compareValues(t, node, pairs[syntax.TypeScript])
}

func compareValues(t *testing.T, parser *exec.Cmd, pairs []promises.FixedPair) {
	t.Helper()
	var files, values []string
	for _, pair := range pairs {
		files = append(files, jsontree.Quote(pair.Code))
	}
	var complaints strings.Builder
	parser.Stdin, parser.Stderr = strings.NewReader("["+strings.Join(files, ",")+"]"), &complaints
	output, err := parser.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", parser.Args[0], err, &complaints)
	}
	must.Succeed(t, json.Unmarshal(output, &values))
	if len(values) != len(pairs) || len(pairs) == 0 {
		t.Fatalf("%s gave %d values for %d files", parser.Args[0], len(values), len(pairs))
	}
	for i, pair := range pairs {
		if !jsontree.Equal(jsontree.Parse(values[i]).Root(), jsontree.Parse(pair.JSON).Root()) {
			t.Fatalf("after %q\n%s\nis %s\nnot %s", pair.Title, pair.Code, values[i], pair.JSON)
		}
	}
	t.Logf("%s agrees on %d files", parser.Args[0], len(pairs))
}
