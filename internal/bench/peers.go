package main

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/tidwall/gjson"

	"tooldef/internal/wording"
)

var peerPackages = []string{
	"vscode-langservers-extracted@4.10.0", "@sourcemeta/jsonschema@16.11.0", "@biomejs/biome@2.6.9", "ajv-cli@5.0.0",
}

//go:embed peer.schema.json
var peerSchema []byte

type peers struct {
	jsonServer                             server
	sourcemeta, sourcemetaFast, biome, ajv command
}

// installPeers installs into the user's cache. Native programs are run directly: their Node wrappers would slow them.
func installPeers() (*peers, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	dir := filepath.Join(cache, "tooldef", "bench-peers")
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	install := []string{"install", "--prefix", dir, "--save-exact", "--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund"}
	if err := prepare(nil, "npm", append(install, peerPackages...)...); err != nil {
		return nil, err
	}
	schema := filepath.Join(dir, "peer.schema.json")
	if err := os.WriteFile(schema, peerSchema, 0o644); err != nil {
		return nil, err
	}

	module := func(path string) string { return filepath.Join(dir, "node_modules", path) }
	platform := func(amd64 string) string {
		return runtime.GOOS + "-" + strings.Replace(runtime.GOARCH, "amd64", amd64, 1)
	}
	sourcemeta := module("@sourcemeta/jsonschema/build/github-releases/jsonschema-" + platform("x86_64"))
	biome := module("@biomejs/cli-" + platform("x64") + "/biome")
	return &peers{
		jsonServer: server{
			name: "JSON language server",
			argv: []string{"node", module("vscode-langservers-extracted/bin/vscode-json-language-server"), "--stdio"},
			// Its pushed diagnostics wait 500 ms, which is a choice and not a cost.
			pull: true,
			settings: object{"json": object{
				"validate": object{"enable": true},
				"schemas":  []object{{"fileMatch": []string{"*.tools.json"}, "schema": json.RawMessage(peerSchema)}},
			}},
			verify: verifyJSONServer,
		},
		sourcemeta:     command{"sourcemeta", argv(sourcemeta, "validate", "--continue", schema), verifySourcemeta(true)},
		sourcemetaFast: command{"sourcemeta --fast", argv(sourcemeta, "validate", "--continue", "--fast", schema), verifySourcemeta(false)},
		biome:          command{"Biome", argv(biome, "lint", "--files-max-size=1000000000"), verifyBiome},
		ajv: command{"ajv-cli", func(argument string) []string {
			if argument == "." {
				argument = "**/*.tools.json"
			}
			return []string{"node", module("ajv-cli/dist/index.js"), "validate", "--all-errors", "--errors=line", "--strict=false",
				"-s", schema, "-d", argument}
		}, verifyAjv},
	}, nil
}

func verifyJSONServer(f *file, diagnostics gjson.Result) error {
	reported := starts(diagnostics)
	for _, member := range f.forbidden() {
		if !reported[f.index.Position(member.KeySpan().Start)] && !reported[f.index.Position(member.Span().Start)] {
			return fmt.Errorf("no diagnostic at %s", member.Pointer())
		}
	}
	return nil
}

// verifySourcemeta expects less than the others: it stops at the first failure in a file, and --fast does not say where.
func verifySourcemeta(saysWhere bool) func(*input, string) error {
	return func(in *input, output string) error {
		reports := map[string]string{}
		for report := range strings.SplitSeq(output, "fail: ") {
			path, rest, _ := strings.Cut(report, "\n")
			reports[path] = rest
		}
		for _, f := range in.files {
			if len(f.forbidden()) == 0 {
				continue
			}
			report, failed := reports[f.path]
			if !failed || saysWhere && !strings.Contains(report, `at instance location "/tools/`) {
				return fmt.Errorf("no failure in a tool of %s", f.path)
			}
		}
		return mustHold("\n"+output, fmt.Sprintf("\n%d validated", len(in.files)))
	}
}

// verifyBiome can only count files: Biome knows no schema, and finds nothing in well-formed JSON.
func verifyBiome(in *input, output string) error {
	return mustHold(output, "Checked "+wording.Count(len(in.files), "file"))
}

func verifyAjv(in *input, output string) error {
	reported, current := map[place]bool{}, ""
	for line := range strings.Lines(output) {
		if !strings.HasPrefix(line, "[") {
			current, _, _ = strings.Cut(line, " ")
			reported[place{current, ""}] = true
			continue
		}
		for _, pointer := range gjson.Get(line, "#.instancePath").Array() {
			reported[place{current, pointer.Str}] = true
		}
	}
	for _, f := range in.files {
		if !reported[place{f.path, ""}] {
			return fmt.Errorf("no verdict on %s", f.path)
		}
		for _, member := range f.forbidden() {
			if !reported[place{f.path, member.Pointer()}] {
				return fmt.Errorf("no error at %s in %s", member.Pointer(), f.path)
			}
		}
	}
	return nil
}
