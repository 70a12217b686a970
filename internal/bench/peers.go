package main

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"tooldef/internal/wording"
)

var peerPackages = []string{
	"vscode-langservers-extracted@4.10.0", "@sourcemeta/jsonschema@16.11.0", "@biomejs/biome@2.6.9",
	"@modelcontextprotocol/inspector@2.19.0", "@modelcontextprotocol/server-memory@2026.8.31",
}

// mcpServerTools is how many tools server-memory lists.
const mcpServerTools = 9

//go:embed peer.schema.json
var peerSchema []byte

type peers struct {
	jsonServer                         server
	sourcemeta, biome, ruff, inspector command
	// mcpServer is the command line of the server that the Inspector and tooldef ask.
	mcpServer []string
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
	mcpServer := []string{"node", module("@modelcontextprotocol/server-memory/dist/index.js")}
	inspector := []string{"node", module("@modelcontextprotocol/inspector/clients/launcher/build/index.js"), "--cli"}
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
		sourcemeta: command{"sourcemeta", argv(sourcemeta, "validate", "--continue", schema), verifySourcemeta},
		biome:      command{"Biome", argv(biome, "lint", "--files-max-size=1000000000"), verifyBiome},
		ruff:       command{"ruff", argv("ruff", "check", "--isolated", "--no-cache", "--select", "F", "--output-format", "concise"), verifyRuff},
		inspector: command{"MCP Inspector", func(string) []string {
			return slices.Concat(inspector, mcpServer, []string{"--method", "tools/list", "--strict"})
		}, verifyInspector},
		mcpServer: mcpServer,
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

// verifySourcemeta expects one failure in a file, since it stops at the first.
func verifySourcemeta(in *input, output string) error {
	if len(in.files[0].forbidden()) == 0 {
		return mustHold(output, "1 validated")
	}
	return mustHold(output, `at instance location "/tools/`, "1 validated")
}

// verifyBiome can only count files: Biome knows no schema, and finds nothing in well-formed JSON.
func verifyBiome(in *input, output string) error {
	return mustHold(output, "Checked "+wording.Count(len(in.files), "file"))
}

// verifyRuff looks for the summary, which ruff prints last. In so many real files it always finds something.
func verifyRuff(_ *input, output string) error { return mustHold(output, "\nFound ") }

func verifyInspector(_ *input, output string) error {
	if listed := strings.Count(output, `"inputSchema"`); listed != mcpServerTools {
		return fmt.Errorf("it listed %s", wording.Count(listed, "tool"))
	}
	return nil
}
