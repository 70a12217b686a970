package server_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"tooldef/internal/testing/fakeeditor"
	"tooldef/internal/testing/must"
	"tooldef/server"
)

func TestScanReportsEveryToolFileAndNoOther(t *testing.T) {
	e := start(t, options{Files: files{
		".gitignore": "build/\nold*\n", "build/" + toolFile: closedTool, "a/old.tools.json": closedTool, "node_modules/" + toolFile: closedTool,
		"plain.json": closedTool, "clean.tools.json": cleanTool, "z é/z.tools.json": "\ufeff" + strings.ReplaceAll(mistypedTool, "\n", ""),
	}})
	e.AwaitRules("z é/z.tools.json", typeRule)
	published := e.Received("textDocument/publishDiagnostics")
	equal(t, len(published), 1)
	equal(t, int(published[0].Get("diagnostics.0.range.start.character").Int()),
		strings.Index(strings.ReplaceAll(mistypedTool, "\n", ""), `"str"`))

	e.WriteFile("z é/old.tools.json", closedTool)
	e.WriteFile("z é/deep/old.tools.json", closedTool)
	e.WriteFile("z é/z.tools.json", closedTool)
	e.AwaitRules("z é/z.tools.json", closedRule)
	equal(t, len(e.Rules("z é/old.tools.json"))+len(e.Rules("z é/deep/old.tools.json")), 0)

	e.WriteFile(".gitignore", "z*\n")
	e.AwaitRules("z é/z.tools.json")
	e.AwaitRules("build/"+toolFile, closedRule)
}

func TestChangesOutsideTheEditor(t *testing.T) {
	e := start(t, options{Capabilities: fakeeditor.Bare, Files: files{"a/b/c/" + toolFile: closedTool}})
	e.AwaitRules("a/b/c/"+toolFile, closedRule)

	e.WriteFile("a/b/c/new.tools.json", mistypedTool)
	e.AwaitRules("a/b/c/new.tools.json", typeRule)
	must.Succeed(t, os.Rename(e.Path("a/b/c/new.tools.json"), e.Path("a/b/c/"+toolFile)))
	e.AwaitRules("a/b/c/new.tools.json")
	e.AwaitRules("a/b/c/"+toolFile, typeRule)

	must.Succeed(t, os.Rename(e.Path("a"), e.Path("moved")))
	e.AwaitRules("a/b/c/" + toolFile)
	const moved = "moved/b/c/" + toolFile
	e.AwaitRules(moved, typeRule)
	for range 2 { // the second change cannot ride on the scan that the move caused
		e.WriteFile(moved, closedTool)
		e.AwaitRules(moved, closedRule)
		must.Succeed(t, os.Remove(e.Path(moved)))
		e.AwaitRules(moved)
	}

	must.Succeed(t, os.RemoveAll(e.Path("moved")))
	e.WriteFile(moved, closedTool)
	e.AwaitRules(moved, closedRule)
	must.Succeed(t, os.RemoveAll(e.Path("moved")))
	e.AwaitRules(moved)
}

func TestNewFileInAnUnwatchedFolderComesFromTheEditor(t *testing.T) {
	e := start(t, options{Files: files{toolFile: closedTool, "a/readme": "", "b/readme": ""}})
	e.AwaitRules(toolFile, closedRule)
	e.WriteFile("a/"+toolFile, closedTool)
	e.Notify("workspace/didChangeWatchedFiles", object{"changes": []object{{"uri": e.URI("a/" + toolFile), "type": 1}}})
	e.AwaitRules("a/"+toolFile, closedRule)

	e.WriteFile("b/"+toolFile, closedTool)
	e.Open("b/"+toolFile, mistypedTool)
	e.Close("b/" + toolFile)
	e.AwaitRules("b/"+toolFile, closedRule)
}

func TestBufferBeatsTheDiskUntilItIsClosed(t *testing.T) {
	e := start(t, options{Files: files{"a+b.tools.json": closedTool}})
	e.AwaitRules("a+b.tools.json", closedRule)
	spelt := e.URI(".") + "/a+b.tools.json"
	e.Open(spelt, cleanTool)
	shows(t, e, spelt)
	shows(t, e, "a+b.tools.json")

	e.WriteFile("a+b.tools.json", mistypedTool)
	e.WriteFile("z.tools.json", closedTool)
	e.AwaitRules("z.tools.json", closedRule)
	equal(t, len(e.Rules(spelt))+len(e.Rules("a+b.tools.json")), 0)

	e.Replace(spelt, cleanTool, closedTool)
	shows(t, e, spelt, closedRule)
	e.Close(spelt)
	e.AwaitRules(spelt)
	e.AwaitRules("a+b.tools.json", typeRule)
}

func TestFoldersComeAndGo(t *testing.T) {
	e := start(t, options{Folders: []string{"a", "a/hidden", "b"}, Files: files{
		"a/.gitignore": "hidden\n", "a/" + toolFile: closedTool, "a/hidden/" + toolFile: closedTool, "b/" + toolFile: closedTool, "c/" + toolFile: closedTool,
	}})
	for _, folder := range []string{"a/", "a/hidden/", "b/"} {
		e.AwaitRules(folder+toolFile, closedRule)
	}
	equal(t, e.Rules("c/"+toolFile), nil)
	e.Notify("workspace/didChangeWorkspaceFolders", object{"event": object{"removed": []object{{"uri": e.URI("a")}}, "added": []object{{"uri": e.URI("c")}}}})
	e.AwaitRules("c/"+toolFile, closedRule)
	equal(t, e.Rules("a/"+toolFile), nil)
	equal(t, e.Rules("a/hidden/"+toolFile), []string{closedRule})
}

func TestStartingFolderIsTheRootUnlessItHoldsTheHome(t *testing.T) {
	for home, want := range map[string]int{"work": 0, "work/me": 0, "elsewhere": 1} {
		e := fakeeditor.Connect(t, server.Serve, options{Files: files{"work/" + toolFile: closedTool, "z/" + toolFile: closedTool}})
		t.Setenv("HOME", e.Path(home))
		t.Setenv("USERPROFILE", e.Path(home))
		e.Request("initialize", object{"rootUri": nil, "workspaceFolders": []any{}, "rootPath": e.Path("work")})
		e.Notify("initialized", object{})
		e.Notify("workspace/didChangeWorkspaceFolders", object{"event": object{"added": []object{{"uri": e.URI("z")}}}})
		e.AwaitRules("z/"+toolFile, closedRule)
		equal(t, len(e.Rules("work/"+toolFile)), want)
	}
}

func TestFileOverTheLimitIsReported(t *testing.T) {
	e := start(t, options{Files: files{toolFile: closedTool}})
	must.Succeed(t, os.Truncate(e.Path(toolFile), 33<<20))
	e.AwaitRules(toolFile, "unreadable-file")
}

func TestLongScanShowsProgressAndBoundsItsWatches(t *testing.T) {
	tree := files{"z/" + toolFile: closedTool}
	for i := range 1010 {
		tree[fmt.Sprint("f", i, "/", toolFile)] = cleanTool
	}
	e := start(t, options{Files: tree})
	e.Await("the end of the progress", func() bool {
		steps := e.Received("$/progress")
		return len(steps) > 1 && steps[len(steps)-1].Get("value.kind").Str == "end"
	})
	equal(t, e.Received("$/progress")[0].Get("token").Str, e.Received("window/workDoneProgress/create")[0].Get("token").Str)
	equal(t, e.Rules("z/"+toolFile), []string{closedRule})
	equal(t, strings.Count(e.Log(), "not watching"), 1)
}
