package convert_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"github.com/rogpeppe/go-internal/txtar"

	"tooldef/internal/engine"
	"tooldef/internal/shape"
	"tooldef/internal/testing/sample"
	"tooldef/internal/text"
	"tooldef/internal/tooldoc"
)

var update = flag.Bool("update", false, "rewrite the expected output")

// TestCases converts each NAME.json to the shapes that follow its name, and compares with NAME.SHAPE.
func TestCases(t *testing.T) {
	const path = "testdata/cases.txtar"
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var archive txtar.Archive
	for _, file := range txtar.Parse(want).Files {
		header := strings.Fields(file.Name)
		name, isInput := strings.CutSuffix(header[0], ".json")
		if !isInput {
			continue
		}
		archive.Files = append(archive.Files, file)
		for _, to := range header[1:] {
			result, err := engine.Convert(string(file.Data), tooldoc.Options{}, shape.Named(to))
			out := []byte(result.Text)
			if err != nil {
				out = fmt.Appendf(out, "error: %v\n", err)
			}
			for _, loss := range result.Losses {
				out = fmt.Appendf(out, "%s %s: %s\n", loss.Outcome, loss.Node.Pointer(), loss.Message)
			}
			archive.Files = append(archive.Files, txtar.File{Name: name + "." + to, Data: out})
		}
	}
	got := txtar.Format(&archive)
	if *update {
		if err := os.WriteFile(path, got, 0o644); err != nil {
			t.Fatal(err)
		}
	} else if string(got) != string(want) {
		t.Errorf("if this change is right, run with -update\n%s", udiff.Unified("want", "got", string(want), string(got)))
	}
}

func TestLayoutIsKept(t *testing.T) {
	source := text.BOM + "[\r\n\t{\r\n\t\t\"name\": \"a\",\r\n\t\t\"input_schema\": {\r\n\t\t\t\"type\": \"object\"\r\n\t\t}\r\n\t}\r\n]"
	result, err := engine.Convert(source, tooldoc.Options{}, shape.MCP)
	if want := strings.Replace(source, "input_schema", "inputSchema", 1); err != nil || result.Text != want {
		t.Errorf("got %q, %v", result.Text, err)
	}
}

func TestStrictIsKeptUpToTheLimit(t *testing.T) {
	var tools []string
	for i := range 200 {
		tools = append(tools, fmt.Sprintf(`{"type": "function", "name": "t%d", "strict": true, "parameters": {"type": "object", "properties": {}, "additionalProperties": false}}`, i))
	}
	result, err := engine.Convert("["+strings.Join(tools, ",")+"]", tooldoc.Options{}, shape.Anthropic)
	if kept := strings.Count(result.Text, `"strict"`); err != nil || kept != 20 || len(result.Losses) != 180 {
		t.Errorf("%d tools stay strict, with %d losses: %v", kept, len(result.Losses), err)
	}
}

func BenchmarkFile(b *testing.B) {
	sources := map[string]string{
		"large": sample.Large(sample.Seed), "huge": sample.Huge(sample.Seed), "minified": sample.Minified(sample.Seed),
		"parameters": sample.ManyParameters(sample.Seed, 10_000),
	}
	for name, source := range sources {
		for _, to := range []*shape.Shape{shape.Responses, shape.Gemini} {
			b.Run(name+"/"+to.Name, func(b *testing.B) {
				for b.Loop() {
					if _, err := engine.Convert(source, tooldoc.Options{}, to); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
