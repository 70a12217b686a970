package server_test

import (
	"os"
	"testing"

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
