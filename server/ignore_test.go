package server_test

import (
	"os"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"tooldef/internal/testing/fakeeditor"
	"tooldef/internal/testing/must"
)

const (
	configFile    = "tooldef.json"
	turnOff       = "Turn off this rule"
	ignoreForTool = "Ignore this rule for this tool"
	closedOff     = `{"rules": {"` + closedRule + `": "off"}}`
)

func TestSilencingCreatesTheConfigAtTheRoot(t *testing.T) {
	for _, capabilities := range []string{fakeeditor.Bare, fakeeditor.Full} {
		e := start(t, options{Capabilities: capabilities, Files: files{"closed.tools.json": closedTool}})
		e.AwaitRules("closed.tools.json", closedRule)
		const name = "deep/" + toolFile
		e.Open(name, manyTools(closedTool, 2))
		e.Do(name, "additionalProperties", ignoreForTool)
		equal(t, e.Rules(name), []string{closedRule})
		equal(t, gjson.Get(e.ReadFile(configFile), "ignore.0.tool").Str, "get_weather_0")
		e.Run(e.Pick(e.ActionsIn(name, 0, len(e.Text(name))), turnOff))
		equal(t, e.Rules(name), nil)
		e.AwaitRules("closed.tools.json")
	}
}

func TestIgnoringSparesANamesakeInAnotherFile(t *testing.T) {
	const name, namesake = "[x]{a}.tools.json", "deep/[x]{a}.tools.json"
	e := start(t, options{Files: files{name: closedTool, namesake: closedTool}})
	e.Open(name, closedTool)
	e.Open(namesake, closedTool)
	e.Do(name, "additionalProperties", ignoreForTool)
	shows(t, e, name)
	shows(t, e, namesake, closedRule)
}

func TestSilencingWithoutARootWritesBesideTheFile(t *testing.T) {
	e := start(t, options{Folders: []string{}, Files: files{"deep/" + toolFile: closedTool}})
	e.Open("deep/"+toolFile, closedTool)
	e.Do("deep/"+toolFile, "additionalProperties", turnOff)
	equal(t, gjson.Get(e.ReadFile("deep/"+configFile), "rules."+closedRule).Str, "off")
}

func TestSilencingSavesAConfigThatIsOpenAndUnchanged(t *testing.T) {
	const saved = "\ufeff{\r\n\t\"shape\": \"anthropic\"\r\n}"
	e := start(t, options{Files: files{configFile: saved}})
	e.Open(configFile, strings.TrimPrefix(saved, "\ufeff")+"\r\n")
	e.Open(toolFile, closedTool)
	e.Do(toolFile, "additionalProperties", turnOff)
	shows(t, e, toolFile)
	equal(t, e.ReadFile(configFile), strings.Replace(saved, `"anthropic"`, "\"anthropic\",\r\n\t\"rules\": {\r\n\t\t\""+closedRule+"\": \"off\"\r\n\t}", 1))
}

func TestSilencingKeepsUnsavedConfigText(t *testing.T) {
	e := start(t, options{Files: files{configFile: `{}`}})
	e.Open(configFile, `{}`)
	e.Replace(configFile, `{}`, `{"shape": "anthropic"}`)
	e.Open(toolFile, closedTool)
	e.Do(toolFile, "additionalProperties", turnOff)
	e.AwaitRules(toolFile)
	equal(t, gjson.Get(e.Text(configFile), "[shape,rules."+closedRule+"]").Raw, `["anthropic","off"]`)
	equal(t, e.ReadFile(configFile), `{}`)
}

func TestSilencingSaysWhyItCannot(t *testing.T) {
	for reason, prepare := range map[string]func(*fakeeditor.Editor){
		"unsaved changes": func(e *fakeeditor.Editor) { e.Open(configFile, `{"shape": "anthropic"}`) },
		"syntax error":    func(e *fakeeditor.Editor) { e.WriteFile(configFile, `{"rules": {`) },
		"read-only":       func(e *fakeeditor.Editor) { must.Succeed(t, os.Chmod(e.Path(configFile), 0o444)) },
	} {
		e := start(t, options{Capabilities: fakeeditor.Bare, Files: files{configFile: `{}`}})
		prepare(e)
		before := e.ReadFile(configFile)
		e.Open(toolFile, closedTool)
		e.Do(toolFile, "additionalProperties", turnOff)
		e.AwaitMessage(reason)
		equal(t, e.ReadFile(configFile), before)
	}
}
