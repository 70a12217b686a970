package server_test

import (
	"errors"
	"os"
	"testing"

	"github.com/tidwall/gjson"

	"tooldef/internal/testing/fakeeditor"
	"tooldef/internal/testing/must"
)

// settle waits for the scans of all changes so far, by making one more in the root z.
func settle(e *fakeeditor.Editor) {
	e.WriteFile("z/"+toolFile, closedTool)
	e.AwaitRules("z/"+toolFile, closedRule)
	e.WriteFile("z/"+toolFile, cleanTool)
	e.AwaitRules("z/" + toolFile)
}

func startWithoutEvents(t *testing.T, root string, tree files) *fakeeditor.Editor {
	t.Helper()
	tree["z/"+toolFile] = cleanTool
	e := start(t, options{Capabilities: fakeeditor.Bare, Folders: []string{root, "z"}, Files: tree})
	settle(e)
	return e
}

func TestFoldersThatComeBackAreWatchedAgain(t *testing.T) {
	const name = "above/root/t/u/" + toolFile
	e := startWithoutEvents(t, "above/root", files{name: closedTool})
	held, err := os.Open(e.Path("above/root")) // as the editor's working folder is
	must.Succeed(t, err)
	defer held.Close()
	for _, removed := range []string{"above/root/t", "above/root", "above"} {
		e.AwaitRules(name, closedRule)
		must.Succeed(t, os.RemoveAll(e.Path(removed)))
		e.AwaitRules(name)
		settle(e)
		must.Succeed(t, os.MkdirAll(e.Path("above/root/t/u"), 0o755))
		settle(e)
		e.WriteFile(name, closedTool)
	}
	e.AwaitRules(name, closedRule)
}

func TestLinkFollowsItsTarget(t *testing.T) {
	for _, target := range []string{"root/plain.json", "root/other/plain.json", "outside/plain.json"} {
		e := startWithoutEvents(t, "root", files{"root/readme": "", target: closedTool})
		const link = "root/" + toolFile
		if err := os.Symlink(e.Path(target), e.Path(link)); err != nil {
			t.Skip(err)
		}
		e.AwaitRules(link, closedRule)
		settle(e)
		e.WriteFile(target, mistypedTool)
		e.AwaitRules(link, typeRule)
		must.Succeed(t, os.Remove(e.Path(target)))
		e.AwaitRules(link)
		e.WriteFile(target, closedTool)
		e.AwaitRules(link, closedRule)
	}
}

func TestMistakeInAConfigAboveTheRootIsShownWithNoFileOpen(t *testing.T) {
	e := startWithoutEvents(t, "above/root", files{"above/" + configFile: `{}`, "above/root/" + toolFile: cleanTool})
	e.WriteFile("above/"+configFile, `{"rulez": 1}`)
	e.AwaitMessage("rulez")
}

const watchesFiles = `{"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true, "relativePatternSupport": true}}}`

func TestEditorThatWatchesIsTheOnlySourceOfEventsInTheRoots(t *testing.T) {
	e := start(t, options{Capabilities: watchesFiles, Folders: []string{"root"}, Files: files{
		configFile: `{}`, "root/" + toolFile: closedTool, "root/z.tools.json": closedTool,
	}})
	e.AwaitRules("root/z.tools.json", closedRule)
	e.WriteFile("root/"+toolFile, mistypedTool)
	e.WriteFile("root/z.tools.json", mistypedTool)
	e.Notify("workspace/didChangeWatchedFiles", object{"changes": []object{{"uri": e.URI("root/z.tools.json"), "type": 2}}})
	e.AwaitRules("root/z.tools.json", typeRule)
	equal(t, e.Rules("root/"+toolFile), []string{closedRule})

	e.WriteFile(configFile, `{"exclude": ["z.*"]}`) // above the root, where the editor does not look
	e.AwaitRules("root/z.tools.json")
}

func TestEditorThatRefusesToWatchIsMadeUpFor(t *testing.T) {
	refuse := func(string, gjson.Result) (any, error) { return nil, errors.ErrUnsupported }
	e := start(t, options{Capabilities: watchesFiles, Answer: refuse, Files: files{toolFile: closedTool}})
	e.AwaitRules(toolFile, closedRule)
	e.WriteFile(toolFile, mistypedTool)
	e.AwaitRules(toolFile, typeRule)
}

func TestOneFileUnderTwoSpellings(t *testing.T) {
	e := start(t, options{Folders: []string{}, Files: files{
		"real/" + configFile: `{"exclude": ["old/*"]}`, "real/old/" + toolFile: closedTool, "real/" + toolFile: closedTool,
	}})
	for link, target := range map[string]string{"root": "real", "real/alias": "real/old"} {
		if err := os.Symlink(e.Path(target), e.Path(link)); err != nil {
			t.Skip(err)
		}
	}
	e.Notify("workspace/didChangeWorkspaceFolders", object{"event": object{"added": []object{{"uri": e.URI("root")}}}})
	e.AwaitRules("root/"+toolFile, closedRule)

	e.Open("root/alias/"+toolFile, closedTool)
	shows(t, e, "root/alias/"+toolFile)

	e.Open("real/"+toolFile, mistypedTool)
	shows(t, e, "real/"+toolFile, typeRule)
	shows(t, e, "root/"+toolFile)
	e.Close("real/" + toolFile)
	e.AwaitRules("root/"+toolFile, closedRule)
	shows(t, e, "real/"+toolFile)
}
