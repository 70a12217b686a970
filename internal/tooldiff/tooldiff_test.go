package tooldiff_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"tooldef/internal/config"
	"tooldef/internal/engine"
	"tooldef/internal/jsonschema/schemadiff"
	"tooldef/internal/testing/must"
	"tooldef/internal/tooldiff"
	"tooldef/internal/tooldoc"
)

var update = flag.Bool("update", false, "rewrite the expected changes in testdata")

// TestCases reads each archive in testdata. A case is three lines or more: the old version, the new one, and the changes.
// A case whose name starts with parameter, input or output gives only that schema, and any other a whole file, in the
// syntax that its name ends in.
func TestCases(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.txtar")
	must.Succeed(t, err)
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		must.Succeed(t, err)
		for i, file := range archive.Files {
			lines := strings.SplitN(string(file.Data), "\n", 3)
			got := show(compareCase(file.Name, lines[0], lines[1]))
			if got != lines[2] && !*update {
				t.Errorf("%s: %s: got\n%swant\n%s", path, file.Name, got, lines[2])
			}
			archive.Files[i].Data = []byte(lines[0] + "\n" + lines[1] + "\n" + got)
		}
		if *update {
			must.Succeed(t, os.WriteFile(path, txtar.Format(archive), 0o644))
		}
	}
}

func compareCase(name, before, after string) []tooldiff.Change {
	switch kind, _, _ := strings.Cut(name, " "); kind {
	case "parameter":
		const root = `{"type": "object", "properties": {"p": %s}}`
		return compareSchemas(tooldiff.Input, fmt.Sprintf(root, before), fmt.Sprintf(root, after))
	case "input", "output":
		return compareSchemas(tooldiff.Part(kind), before, after)
	}
	return tooldiff.Compare(read(name, before), read(name, after))
}

func compareSchemas(part tooldiff.Part, before, after string) []tooldiff.Change {
	tool := `{"name": "t", "inputSchema": %s}`
	if part == tooldiff.Output {
		tool = `{"name": "t", "inputSchema": {}, "outputSchema": %s}`
	}
	return tooldiff.Compare(read("", fmt.Sprintf(tool, before)), read("", fmt.Sprintf(tool, after)))
}

func read(filename, source string) []*tooldoc.Document {
	return engine.Analyze(source, config.Settings{Document: tooldoc.Options{Filename: filename}}).Documents
}

func show(changes []tooldiff.Change) string {
	var lines strings.Builder
	for _, c := range changes {
		lines.WriteString(strings.TrimSpace(fmt.Sprintf("%s %s(%s): %s %s", c.Kind, c.Tool, c.Path, c.Message, c.Example)) + "\n")
	}
	return lines.String()
}

// chain returns a schema of definitions that each lead to the next, in the way that link says, and end in a string.
func chain(length int, link string, maxLength int) string {
	var definitions strings.Builder
	for i := range length {
		next := fmt.Sprintf(`{"$ref": "#/$defs/d%d"}`, i+1)
		fmt.Fprintf(&definitions, `"d%d": %s,`, i, strings.ReplaceAll(link, "NEXT", next))
	}
	return fmt.Sprintf(`{"type": "object", "properties": {"p": {"$ref": "#/$defs/d0"}}, "$defs": {%s "d%d": {"type": "string", "maxLength": %d}}}`,
		&definitions, length, maxLength)
}

func TestWorkIsLinearInSharedDefinitions(t *testing.T) {
	for name, link := range map[string]string{
		"properties": `{"type": "object", "properties": {"a": NEXT, "b": NEXT}, "required": ["a", "b"]}`,
		"recursion":  `{"type": "object", "properties": {"a": NEXT, "b": NEXT, "root": {"$ref": "#"}, "first": {"$ref": "#/$defs/d0"}}}`,
		"arrays":     `{"type": "array", "items": NEXT, "minItems": 2}`,
		"anyOf":      `{"anyOf": [NEXT, NEXT]}`,
		"allOf":      `{"allOf": [NEXT, NEXT]}`,
		"oneOf":      `{"oneOf": [{"type": "array", "items": NEXT}, {"type": "object", "properties": {"a": NEXT}}]}`,
		"not":        `{"not": {"anyOf": [NEXT, NEXT]}}`,
	} {
		t.Run(name, func(t *testing.T) {
			allocations := func(length int) float64 {
				return testing.AllocsPerRun(1, func() {
					changes := compareSchemas(tooldiff.Input, chain(length, link, 5), chain(length, link, 3))
					if len(changes) == 0 || len(changes) > 10 || changes[0].Kind == schemadiff.Compatible {
						t.Errorf("with %d definitions, the changes are\n%s", length, show(changes))
					}
				})
			}
			if small, large := allocations(200), allocations(800); large > 5*small {
				t.Errorf("four times the definitions take %.0f allocations against %.0f", large, small)
			}
		})
	}
}
