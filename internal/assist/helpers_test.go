package assist_test

import (
	"strings"
	"testing"

	"tooldef/diagnostics"
	"tooldef/internal/config"
	"tooldef/internal/engine"
	"tooldef/internal/jsontree"
	"tooldef/internal/tooldoc"
)

// caret marks the cursor in the texts of these tests.
const caret = "‸"

func read(source string) *tooldoc.Document {
	return tooldoc.Read(jsontree.Parse(source), tooldoc.Options{})[0]
}

// at returns the document of a marked text, and the offset of its caret.
func at(t testing.TB, marked string) (*tooldoc.Document, int) {
	t.Helper()
	before, after, found := strings.Cut(marked, caret)
	if !found {
		t.Fatalf("no caret in %s", marked)
	}
	return read(before + after), len(before)
}

func hasError(source string) *diagnostics.Diagnostic {
	for _, d := range engine.Analyze(source, config.Settings{}).Diagnostics {
		if d.Severity == diagnostics.Error {
			return d
		}
	}
	return nil
}

func gemini(source string) string {
	return `{"functionDeclarations": ` + strings.NewReplacer("input_schema", "parameters", `"object"`, `"OBJECT"`).Replace(source) + `}`
}

func request(tools, rest string) string { return `{"tools": ` + tools + `, ` + rest + `}` }
