//go:build e2e && unix

package cli

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"tooldef/internal/testing/must"
)

// project returns a folder in which node finds the packages of .ci/run, with the named files of docs/mcp.md in it.
func project(t *testing.T) (dir, page string) {
	t.Helper()
	modules := os.Getenv("TOOLDEF_MCP_MODULES")
	if modules == "" {
		t.Fatal("run this through: bash .ci/run mcp")
	}
	t.Setenv("PATH", filepath.Join(modules, ".bin")+":"+os.Getenv("PATH"))
	t.Setenv("DO_NOT_TRACK", "1")
	t.Setenv("FASTMCP_CHECK_FOR_UPDATES", "off")
	t.Setenv("NOTION_TOKEN", "dummy")
	dir = t.TempDir()
	must.Succeed(t, os.Symlink(modules, filepath.Join(dir, "node_modules")))
	content, err := os.ReadFile(filepath.Join(examples, "..", "mcp.md"))
	must.Succeed(t, err)
	for _, block := range regexp.MustCompile("(?s)```(?:js|python) (\\S+)\n(.*?)```").FindAllStringSubmatch(string(content), -1) {
		write(t, filepath.Join(dir, block[1]), block[2])
	}
	return dir, string(content)
}

// output returns what a command line prints, and demands an exit code of at most worst.
func output(t *testing.T, dir, line string, worst int) string {
	t.Helper()
	var stderr strings.Builder
	command := shell(dir, line)
	command.Stderr = &stderr
	stdout, err := command.Output()
	if code := command.ProcessState.ExitCode(); code < 0 || code > worst {
		t.Fatalf("%s: %v\n%s%s", line, err, stdout, &stderr)
	}
	return string(stdout)
}

func demandAnAnswerOnOneScreen(t *testing.T, report, checked string) {
	t.Helper()
	t.Log("\n" + report)
	hasVerdict := regexp.MustCompile(`(?m)^Claude Desktop: +(no known refusal|may refuse|refuses)`).MatchString(report)
	if !strings.Contains(report, "Checked "+checked) || !hasVerdict || strings.Count(report, "\n") > 60 {
		t.Errorf("want %s and a verdict within 60 lines", checked)
	}
}

// officialClient prints the tools' names, as the TypeScript SDK lists them.
const officialClient = `
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
const [command, ...args] = process.argv.slice(2);
const client = new Client({ name: "test", version: "1" });
await client.connect(new StdioClientTransport({ command, args, env: process.env }));
process.stdout.write(JSON.stringify((await client.listTools()).tools.map((tool) => tool.name)));
await client.close();
`

// currentServer speaks only revision 2026-07-28.
const currentServer = `
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";
serveStdio(() => {
  const server = new McpServer({ name: "current", version: "1" });
  server.registerTool("get_time", { outputSchema: z.object({ time: z.string() }) }, () => ({ content: [] }));
  return server;
}, { legacy: "reject" });
`

// serveOverHTTP starts the FastMCP recipe on a free port of loopback, and returns its URL.
func serveOverHTTP(t *testing.T, dir string) string {
	t.Helper()
	server := exec.CommandContext(t.Context(), "python", "-c", `import server; server.mcp.run("http", host="127.0.0.1", port=0)`)
	server.Dir = dir
	log, err := server.StderrPipe()
	must.Succeed(t, err)
	must.Succeed(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() })
	listening := regexp.MustCompile(`Uvicorn running on (\S+)`)
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if match := listening.FindStringSubmatch(lines.Text()); match != nil {
			return match[1] + "/mcp"
		}
	}
	t.Fatal("the server did not start")
	return ""
}

func TestRealServers(t *testing.T) {
	dir, _ := project(t)
	write(t, filepath.Join(dir, "client.mjs"), officialClient)
	url := serveOverHTTP(t, dir)
	demandAnAnswerOnOneScreen(t, output(t, dir, "tooldef check --mcp "+url, exitClean), "1 tool in 1 server")

	entries, total := map[string]any{"remote": map[string]string{"url": url}}, 1
	for name, command := range map[string]string{
		"filesystem": "mcp-server-filesystem .",
		"everything": "mcp-server-everything stdio",
		"memory":     "mcp-server-memory",
		"playwright": "playwright-mcp",
		"notion":     "notion-mcp-server",
		"weather":    "python server.py",
	} {
		t.Run(name, func(t *testing.T) {
			names := gjson.Get(output(t, dir, "tooldef pull -- "+command, exitClean), "tools.#.name")
			if want := output(t, dir, "node client.mjs "+command, exitClean); names.Raw != want {
				t.Errorf("got %s, want %s", names.Raw, want)
			}
			count, words := len(names.Array()), strings.Fields(command)
			demandAnAnswerOnOneScreen(t, output(t, dir, "tooldef check --mcp -- "+command, exitFindings), fmt.Sprint(count, " tool"))
			entries[name], total = map[string]any{"command": words[0], "args": words[1:]}, total+count
		})
	}
	config, err := json.Marshal(map[string]any{"mcpServers": entries})
	must.Succeed(t, err)
	write(t, filepath.Join(dir, ".mcp.json"), string(config))
	demandAnAnswerOnOneScreen(t, output(t, dir, "tooldef check --mcp-config .mcp.json", exitFindings), fmt.Sprint(total, " tools in 7 servers"))
}

func TestRealServerOfTheCurrentRevision(t *testing.T) {
	dir, _ := project(t)
	write(t, filepath.Join(dir, "current.mjs"), currentServer)
	report := output(t, dir, "tooldef check --mcp --select mcp-output-schema -- node current.mjs", exitClean)
	if !strings.Contains(report, "Checked 1 tool in 1 server: no problems") {
		t.Error(report)
	}
}
