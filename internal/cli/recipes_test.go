//go:build e2e && unix

package cli

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func TestRecipesPassAsWritten(t *testing.T) {
	dir, page := project(t)
	blocks := regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(page, -1)
	if len(blocks) == 0 {
		t.Fatal("the page has no commands")
	}
	for _, block := range blocks {
		if report := output(t, dir, "set -e\n"+block[1], exitClean); !strings.Contains(report, "Checked 1 tool") {
			t.Errorf("%s gives\n%s", block[1], report)
		}
	}
}

const zodProgram = `
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";
const server = new McpServer({ name: "recipes", version: "1" });
%s
await server.connect(new StdioServerTransport());
`

const pythonImports = `
import json
from typing import Annotated, Any
from fastmcp import FastMCP
from pydantic import BaseModel, Field
from pydantic.json_schema import SkipJsonSchema
class Forecast(BaseModel):
    city: str
`

// Each row of a table of recipes becomes two tools: its rule must find the first, and not the second.
func TestRecipesMendTheirFindings(t *testing.T) {
	for _, library := range []struct{ name, table, file, program, tool, export string }{
		{
			name: "Zod", table: "Zod", file: "recipes.mjs", program: zodProgram,
			tool:   "server.registerTool('%s', { inputSchema: { value: %s } }, () => ({ content: [] }));\n",
			export: "tooldef pull -- node recipes.mjs",
		},
		{
			name: "FastMCP", table: "Python", file: "recipes.py", program: pythonImports + "mcp = FastMCP()\n%smcp.run()\n",
			tool:   "@mcp.tool\ndef %s(%s): ...\n",
			export: "tooldef pull -- python recipes.py",
		},
		{
			name: "Pydantic", table: "Python", file: "recipes.py", program: pythonImports + "tools = []\n%sprint(json.dumps(tools))\n",
			tool:   "class Model(BaseModel):\n    %[2]s\ntools.append({'name': '%[1]s', 'inputSchema': Model.model_json_schema()})\n",
			export: "python recipes.py",
		},
	} {
		t.Run(library.name, func(t *testing.T) {
			dir, page := project(t)
			recipes := recipesIn(t, page, library.table)
			var tools strings.Builder
			for i, r := range recipes {
				fmt.Fprintf(&tools, library.tool, fmt.Sprint("before_", i), r.before)
				fmt.Fprintf(&tools, library.tool, fmt.Sprint("after_", i), r.after)
			}
			write(t, filepath.Join(dir, library.file), fmt.Sprintf(library.program, &tools))
			output(t, dir, library.export+" > a.tools.json", exitClean)
			for i, r := range recipes {
				findings := output(t, dir, "tooldef check a.tools.json --target common --output-format json --select "+r.rule, exitFindings)
				finds := func(tool string) bool {
					return slices.ContainsFunc(gjson.Parse(findings).Array(), func(f gjson.Result) bool { return f.Get("tool").Str == tool })
				}
				if !finds(fmt.Sprint("before_", i)) || finds(fmt.Sprint("after_", i)) {
					t.Errorf("row %d, %+v, gives\n%s", i, r, findings)
				}
			}
		})
	}
}

type recipe struct{ rule, before, after string }

func recipesIn(t *testing.T, page, language string) (recipes []recipe) {
	t.Helper()
	_, rest, _ := strings.Cut(page, "| Rule | "+language)
	table, _, _ := strings.Cut(strings.ReplaceAll(rest, `\|`, "|"), "\n\n")
	for _, row := range regexp.MustCompile("(?m)^\\| `(.*)` \\| `(.*)` \\| `(.*)` \\|$").FindAllStringSubmatch(table, -1) {
		recipes = append(recipes, recipe{row[1], row[2], row[3]})
	}
	if len(recipes) == 0 {
		t.Fatalf("the page has no table for %s", language)
	}
	return recipes
}
