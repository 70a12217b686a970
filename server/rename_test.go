package server_test

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"tooldef/internal/testing/fakeeditor"
)

// keptDefault has one forbidden keyword, which the tests' configs ignore.
var keptDefault = strings.Replace(cleanTool, `"string",`, `"string", "default": "Lyon",`, 1)

func ignoring(entries string) string {
	return `{"extendSafeFixes": ["portable"], "ignore": [` + entries + `]}`
}

func rename(e *fakeeditor.Editor, part, name string) gjson.Result {
	params := inside(e, part)
	params["newName"] = name
	return e.Request("textDocument/rename", params)
}

func TestRenameCarriesIgnoreEntriesAlong(t *testing.T) {
	const tool, parameter = `"get_weather"`, `"city"`
	for name, c := range map[string]struct{ renamed, before, after string }{
		"tool":      {tool, `{"rule": "portable", "tool": "get_weather"}`, `{"rule": "portable", "tool": "fresh"}`},
		"parameter": {parameter, `{"rule": "portable", "tool": "get_weather", "parameter": "city"}`, `{"rule": "portable", "tool": "get_weather", "parameter": "fresh"}`},
		"under it, and a longer name": {parameter,
			`{"rule": "portable"}, {"rule": "portable", "tool": "get_weather", "parameter": "city.zip"}, {"rule": "portable", "parameter": "city_name"}`,
			`{"rule": "portable"}, {"rule": "portable", "tool": "get_weather", "parameter": "fresh.zip"}, {"rule": "portable", "parameter": "city_name"}`},
		"for all tools": {parameter, `{"rule": "portable", "parameter": "city", "reason": "R"}`,
			`{"rule": "portable", "parameter": "city", "reason": "R"}, {"rule": "portable", "tool": "get_weather", "parameter": "fresh", "reason": "R"}`},
		"of another file": {tool, `{"rule": "portable"}, {"rule": "portable", "tool": "get_weather", "files": "b.*"}`,
			`{"rule": "portable"}, {"rule": "portable", "tool": "get_weather", "files": "b.*"}`},
	} {
		t.Run(name, func(t *testing.T) {
			e := start(t, options{Files: files{configFile: ignoring(c.before)}})
			e.Open(configFile, ignoring(c.before))
			e.Open(toolFile, keptDefault)
			e.ApplyEdit(rename(e, c.renamed, "fresh"))
			equal(t, e.Text(configFile), ignoring(c.after))
			shows(t, e, toolFile)
			equal(t, len(e.Actions(toolFile, "{", "source.fixAll")), 0)
		})
	}
}

func TestRenameKeepsTheEntryOfANamesakeInAClosedConfig(t *testing.T) {
	const entry = `{"rule": "portable", "tool": "get_weather"}`
	e := start(t, options{Files: files{configFile: "\ufeff" + ignoring(entry), "b.tools.json": mistypedTool}})
	e.AwaitRules("b.tools.json", typeRule)
	e.Open(toolFile, keptDefault)
	edit := rename(e, `"get_weather"`, "fresh")
	e.Open(configFile, ignoring(entry)) // as an editor does to apply the edit
	e.ApplyEdit(edit)
	equal(t, e.Text(configFile), ignoring(entry+`, {"rule": "portable", "tool": "fresh"}`))
}

func TestQuickFixThatRenamesCarriesIgnoreEntriesToo(t *testing.T) {
	before := ignoring(`{"rule": "portable", "tool": "get weather"}`)
	e := start(t, options{Files: files{configFile: before}})
	e.Open(configFile, before)
	e.Open(toolFile, strings.Replace(keptDefault, "get_weather", "get weather", 1))
	e.Run(e.Actions(toolFile, "get weather")[0])
	equal(t, e.Text(configFile), ignoring(`{"rule": "portable", "tool": "get_weather"}`))
	shows(t, e, toolFile)
}
