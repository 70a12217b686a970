package server_test

import (
	"os"
	"sync/atomic"
	"testing"

	"github.com/tidwall/gjson"

	"tooldef/internal/testing/fakeeditor"
	"tooldef/internal/testing/must"
)

func TestOtherFilesGetNothing(t *testing.T) {
	e := start(t, options{Files: files{configFile: `{"exclude": ["old"]}`}})
	for name, source := range map[string]string{
		"tools.json": `{"name": "a", "description": "B"}`, "package.json": "{", "old/" + toolFile: closedTool, "git:/x/tools.json": mistypedTool,
		"untitled:1": `{"name": "my-package", "description": "A package", "version": "1"}`, "untitled:2": "Dear diary",
	} {
		e.Open(name, source)
		equal(t, len(e.ActionsIn(name, 0, len(source))), 0)
		e.Close(name)
	}
	e.Sync()
	equal(t, len(e.Received("textDocument/publishDiagnostics")), 0)
}

func TestUntitledIsServedWhileItHoldsTools(t *testing.T) {
	const name = "untitled:1"
	e := start(t, options{})
	e.Open(name, "{}")
	e.Replace(name, "{}", closedTool)
	shows(t, e, name, closedRule)
	e.Replace(name, closedTool, "{")
	shows(t, e, name)
}

func TestConfigOnDiskAppliesAtOnce(t *testing.T) {
	e := start(t, options{
		Capabilities: fakeeditor.Bare,
		Files:        files{"sub/" + toolFile: closedTool, "sub/tools.json": closedTool, "sub/closed.json": closedTool},
	})
	e.Open("sub/tools.json", closedTool)
	e.AwaitRules("sub/"+toolFile, closedRule)

	e.WriteFile("sub/"+configFile, `{"include": ["tools.json", "closed.json"], "exclude": ["a.*"]}`)
	e.AwaitRules("sub/tools.json", closedRule)
	e.AwaitRules("sub/closed.json", closedRule)
	e.AwaitRules("sub/" + toolFile)

	e.WriteFile("sub/"+configFile, `{"inclde": ["tools.json"]}`)
	e.AwaitRules("sub/"+configFile, "invalid-config")
	e.AwaitRules("sub/tools.json")
	e.AwaitRules("sub/closed.json")
	e.AwaitRules("sub/"+toolFile, closedRule)

	must.Succeed(t, os.Remove(e.Path("sub/"+configFile)))
	e.AwaitRules("sub/" + configFile)
}

func TestUnsavedConfigBeatsTheDiskUntilItIsClosed(t *testing.T) {
	e := start(t, options{Files: files{configFile: `{}`}})
	e.Open(toolFile, closedTool)
	e.Open(configFile, `{}`)
	e.Replace(configFile, `{}`, `{"portble": false}`)
	equal(t, e.TextIn(configFile, e.Findings(configFile)[0].Get("range")), `"portble"`)
	e.Run(e.Actions(configFile, "portble")[0])
	shows(t, e, configFile)
	shows(t, e, toolFile)
	e.Close(configFile)
	shows(t, e, toolFile, closedRule)
}

func TestConfigIsReadAgainOnSave(t *testing.T) {
	const name = "a/b/" + toolFile
	e := start(t, options{Folders: []string{}})
	e.Open(name, closedTool)
	shows(t, e, name, closedRule)
	e.WriteFile(configFile, closedOff)
	e.Save(name)
	shows(t, e, name)
}

func TestBadConfigOutsideTheWorkspaceIsShown(t *testing.T) {
	e := start(t, options{Folders: []string{"sub"}, Files: files{configFile: `{"portble": false}`}})
	e.Open("sub/"+toolFile, closedTool)
	e.AwaitMessage(`Did you mean "portable"?`)
}

func TestEditorSettingsFlatOrNested(t *testing.T) {
	for _, wrap := range []func(object) object{
		func(settings object) object { return settings },
		func(settings object) object { return object{"tooldef": settings, "json": object{}} },
	} {
		e := start(t, options{
			Files:      files{"closed.tools.json": closedTool, "own/" + configFile: `{"portable": true}`},
			Initialize: object{"initializationOptions": wrap(object{"include": []string{"src/tools.json"}})},
		})
		e.Open("src/tools.json", closedTool)
		e.Open("own/"+toolFile, closedTool)
		shows(t, e, "src/tools.json", closedRule)
		e.AwaitRules("closed.tools.json", closedRule)

		e.Notify("workspace/didChangeConfiguration", object{"settings": wrap(object{"portable": false})})
		shows(t, e, "src/tools.json")
		shows(t, e, "own/"+toolFile, closedRule)
		e.AwaitRules("closed.tools.json")

		e.Notify("workspace/didChangeConfiguration", object{"settings": wrap(object{"targets": []string{"opnai"}})})
		shows(t, e, "src/tools.json", closedRule)
		e.AwaitMessage(`Did you mean "openai"?`)
		equal(t, len(e.Received("window/showMessage")), 1)
	}
}

func TestEditorSettingsArePulled(t *testing.T) {
	var portable atomic.Bool
	e := start(t, options{Answer: func(string, gjson.Result) (any, error) { return []object{{"portable": portable.Load()}}, nil }})
	e.Open(toolFile, closedTool)
	e.Findings(toolFile)
	e.AwaitRules(toolFile)
	portable.Store(true)
	e.Notify("workspace/didChangeConfiguration", object{"settings": nil})
	e.AwaitRules(toolFile, closedRule)
}

func TestSettingsOfOtherServersAreLeftAlone(t *testing.T) {
	e := start(t, options{Capabilities: fakeeditor.Bare})
	e.Open(toolFile, closedTool)
	e.Notify("workspace/didChangeConfiguration", object{"settings": object{"pylsp": object{"plugins": object{"a": 1}}, "portable": false}})
	shows(t, e, toolFile)
	equal(t, len(e.Received("window/showMessage")), 0)
}

func TestSaveHookInTheSettingsIsNotIgnoredInSilence(t *testing.T) {
	e := start(t, options{Initialize: object{"initializationOptions": object{"fixOnSave": "formatting"}}})
	for i, hook := range []string{"formatting", "willSaveWaitUntil"} {
		e.Notify("workspace/didChangeConfiguration", object{"settings": object{"tooldef": object{"fixOnSave": hook}}})
		e.Sync()
		equal(t, len(e.Received("window/showMessage")), i)
	}
	e.AwaitMessage("initialization options")
}
