package main

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"tooldef/diagnostics"
	"tooldef/internal/wording"
)

// tooldef is the path of the binary under test. What it prints is held against the engine, run in this process.
type tooldef string

func buildTooldef(work string) (tooldef, error) {
	path := filepath.Join(work, "tooldef")
	return tooldef(path), prepare([]string{"CGO_ENABLED=0"}, "go", "build", "-trimpath", "-o", path, "tooldef/cmd/tooldef")
}

func (t tooldef) server() server {
	return server{name: "tooldef", argv: []string{string(t), "server"}, verify: verifyPublished}
}

func verifyPublished(f *file, published gjson.Result) error {
	// The server sends only the gravest few thousand findings of a file.
	capped := published.Get(`#(code=="too-many-findings")`).Exists()
	reported := starts(published)
	for _, d := range f.Diagnostics {
		if !reported[f.index.Position(d.Span().Start)] && (!capped || d.Severity == diagnostics.Error) {
			return fmt.Errorf("no diagnostic at %s", d.Pointer())
		}
	}
	return nil
}

func (t tooldef) check() command {
	return command{"tooldef", argv(string(t), "check", "--output-format", "concise"), verifyConcise}
}

func verifyConcise(in *input, output string) error {
	reported := map[place]int{}
	for line := range strings.Lines(output) {
		path, rest, _ := strings.Cut(line, ":")
		number, _, _ := strings.Cut(rest, ":")
		reported[place{path, number}]++
	}
	for _, f := range in.files {
		for _, d := range f.Diagnostics {
			at := place{f.path, strconv.Itoa(f.index.Position(d.Span().Start).Line + 1)}
			reported[at]--
			if reported[at] < 0 {
				return fmt.Errorf("no %s on line %s of %s", d.Rule.Name, at.line, f.path)
			}
		}
	}
	return nil
}

func (t tooldef) checkServer(mcpServer []string) command {
	return command{
		name: "tooldef",
		argv: func(string) []string { return append([]string{string(t), "check", "--mcp", "--"}, mcpServer...) },
		verify: func(_ *input, output string) error {
			return mustHold(output, "Checked "+wording.Count(mcpServerTools, "tool"))
		},
	}
}

// A place is a line in a file.
type place struct{ path, line string }
