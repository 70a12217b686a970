package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/tidwall/gjson"
	"go.lsp.dev/uri"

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

// scan times a new server until it has published the findings of every file in its workspace, none of them open.
func (t tooldef) scan(in *input) trial {
	return func() (time.Duration, error) {
		awaited := map[uri.URI]*file{}
		for _, f := range in.files {
			if f.findings() > 0 {
				awaited[in.uri(f)] = f
			}
		}
		if len(awaited) == 0 {
			return 0, errNoWork
		}
		c, err := t.server().start(in)
		if err != nil {
			return 0, err
		}
		defer c.stop()
		frames := map[*file]string{}
		err = c.await(func(frame []byte) bool {
			if f := awaited[uri.URI(gjson.GetBytes(frame, "params.uri").Str)]; f != nil {
				frames[f] = string(frame)
			}
			return len(frames) == len(awaited)
		})
		for f, frame := range frames {
			if err == nil {
				err = verifyPublished(f, gjson.Get(frame, "params.diagnostics"))
			}
		}
		return c.elapsed, err
	}
}

func (t tooldef) check(format string) command {
	return command{"`check`, " + format, argv(string(t), "check", "--output-format", format), func(in *input, output string) error {
		reported := map[place]int{}
		for _, at := range placesIn(format, output) {
			reported[at]++
		}
		for _, f := range in.files {
			for _, d := range f.Diagnostics {
				at := place{f.path, fmt.Sprint(f.index.Position(d.Span().Start).Line + 1)}
				reported[at]--
				if reported[at] < 0 {
					return fmt.Errorf("no %s on line %s of %s", d.Rule.Name, at.within, f.path)
				}
			}
		}
		return nil
	}}
}

// placesIn returns the file and line of each finding in a report.
func placesIn(format, output string) (places []place) {
	inJSON := func(list gjson.Result, path, line string) []place {
		for _, finding := range list.Array() {
			places = append(places, place{finding.Get(path).Str, finding.Get(line).Raw})
		}
		return places
	}
	switch format {
	case "json":
		return inJSON(gjson.Parse(output), "file", "line")
	case "sarif":
		return inJSON(gjson.Get(output, "runs.0.results.#.locations.0.physicalLocation"), "artifactLocation.uri", "region.startLine")
	}
	for line := range strings.Lines(output) {
		// Each of the other formats has "path:line:" once for a finding.
		if before, after, found := strings.Cut(line, ".tools.json:"); found {
			number, _, _ := strings.Cut(after, ":")
			places = append(places, place{before[strings.LastIndexAny(before, " :")+1:] + ".tools.json", number})
		}
	}
	return places
}

func (t tooldef) diff() command {
	return command{"`check --diff`", argv(string(t), "check", "--diff"), func(in *input, output string) error {
		count := 0
		for _, f := range in.files {
			fixed, err := f.Fix(f.OnSave())
			if err != nil {
				return err
			}
			count += fixed.Count
			if fixed.Count > 0 && !strings.Contains(output, "+++ "+f.path) {
				return fmt.Errorf("no diff for %s", f.path)
			}
		}
		if count == 0 {
			return errNoWork
		}
		return mustHold(output, "fixes "+wording.Count(count, "problem"))
	}}
}

func (t tooldef) convert() command {
	return command{"`convert --to openai`", argv(string(t), "convert", "--to", "openai"), func(in *input, output string) error {
		return mustEqual("converted tools", strings.Count(output, `"function":`), in.count((*file).tools))
	}}
}
