package server_test

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"tooldef/internal/testing/fakeeditor"
)

// foundFiles each hold mistypedTool, which is valid in all these languages.
var foundFiles = map[string]string{"plain.json": mistypedTool, "agent.py": "TOOL = " + mistypedTool, "server.ts": "const tool = " + mistypedTool}

func TestFoundFileIsCheckedOnlyWhileItIsOpenAndHoldsATool(t *testing.T) {
	for name, source := range foundFiles {
		e := start(t, options{Files: files{name: source, "z.tools.json": closedTool}})
		e.AwaitRules("z.tools.json", closedRule)
		shows(t, e, name)
		e.Open(name, source)
		shows(t, e, name, typeRule)
		e.Replace(name, "input_schema", "settings")
		shows(t, e, name)
		e.Replace(name, "settings", "input_schema")
		shows(t, e, name, typeRule)
		e.Close(name)
		shows(t, e, name)
	}
}

func TestFoundFileGetsQuickFixesAndNothingElse(t *testing.T) {
	for name, source := range foundFiles {
		e := start(t, options{Initialize: object{"initializationOptions": object{"fixOnSave": "willSaveWaitUntil"}}})
		e.Open(name, source)
		equal(t, fakeeditor.Titles(e.Actions(name, `"str"`)), []string{"Change the type to string", ignoreForTool, turnOff, "Explain " + typeRule})
		equal(t, len(save(e, "willSaveWaitUntil", name, 1).Array()), 0)
		for _, method := range []string{"completion", "hover", "definition", "references", "documentSymbol", "inlayHint", "prepareRename", "rename"} {
			if answer := e.Request("textDocument/"+method, e.At(name, e.Find(name, "get_weather"))); answer.Type != gjson.Null && answer.Raw != "[]" {
				t.Errorf("%s answers %s in %s", method, answer.Raw, name)
			}
		}
		e.Do(name, `"str"`, "Explain "+typeRule)
		e.AwaitMessage("type")
		e.Do(name, `"str"`, "Change the type to string")
		equal(t, e.Text(name), strings.Replace(source, mistypedTool, cleanTool, 1))
	}
}

func TestIncludedSourceFileIsNeverFixedOnSave(t *testing.T) {
	e := start(t, options{Files: files{configFile: `{"include": ["*.py"]}`}, Initialize: object{"initializationOptions": object{"fixOnSave": "formatting"}}})
	e.Open("agent.py", foundFiles["agent.py"])
	shows(t, e, "agent.py", typeRule)
	equal(t, len(save(e, "formatting", "agent.py", 1).Array()), 0)
	equal(t, len(e.Actions("agent.py", `"str"`, "source", "refactor")), 0)
}

func TestFindingCanBeTurnedOff(t *testing.T) {
	for _, config := range []string{`{"discover": false}`, `{"exclude": ["*.py"]}`} {
		e := start(t, options{Files: files{configFile: config}})
		e.Open("agent.py", foundFiles["agent.py"])
		shows(t, e, "agent.py")
	}
}
