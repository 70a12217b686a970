package server_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"tooldef/internal/testing/fakeeditor"
)

const removeForbidden = "Remove all forbidden keywords"

func TestQuickFixKeepsTheFilesLayout(t *testing.T) {
	for name, layout := range map[string]func(string) string{
		"LF":               func(s string) string { return s },
		"CRLF":             strings.NewReplacer("\n", "\r\n").Replace,
		"tabs":             strings.NewReplacer("  ", "\t").Replace,
		"no final newline": strings.TrimSpace,
		"BOM, one line":    func(s string) string { return "\ufeff" + strings.Join(strings.Fields(s), " ") },
	} {
		t.Run(name, func(t *testing.T) {
			for _, capabilities := range []string{fakeeditor.Bare, fakeeditor.Full} {
				e := start(t, options{Capabilities: capabilities})
				e.Open(toolFile, layout(strings.Replace(closedTool, "string", "str", 1)))
				e.Do(toolFile, "additionalProperties", removeClosed)
				e.Do(toolFile, "{", fixAll)
				equal(t, e.Text(toolFile), layout(cleanTool))
				shows(t, e, toolFile)
				equal(t, len(e.Actions(toolFile, "{", "source.fixAll")), 0)
			}
		})
	}
}

func TestMenuOfAFinding(t *testing.T) {
	e := start(t, options{})
	e.Open(toolFile, manyTools(closedTool, 2))
	actions := e.Actions(toolFile, "additionalProperties", "quickfix")
	equal(t, fakeeditor.Titles(actions), []string{
		removeClosed, "Fix every " + closedRule + " finding in the file", removeForbidden, "Ignore this rule for this tool", "Turn off this rule",
	})
	equal(t, actions[0].Get("diagnostics.0").Value(), e.Findings(toolFile)[0].Value())
	equal(t, len(e.Actions(toolFile, "Lyon", "quickfix")), 0)
	e.Run(actions[1])
	equal(t, e.Text(toolFile), manyTools(cleanTool, 2))
}

func TestOnlyASafeFirstFixIsPreferred(t *testing.T) {
	e := start(t, options{})
	e.Open(toolFile, strings.Replace(closedTool, "string", "str", 1))
	equal(t, e.Actions(toolFile, `"str"`)[0].Get("isPreferred").Bool(), true)
	equal(t, e.Actions(toolFile, "additionalProperties")[0].Get("isPreferred").Bool(), false)
}

func TestOnlyMatchesByDottedPrefix(t *testing.T) {
	e := start(t, options{})
	e.Open(toolFile, mistypedTool)
	equal(t, e.Capabilities.Get(`codeActionProvider.codeActionKinds.#(=="source.fixAll.tooldef")`).Exists(), true)
	for only, want := range map[string][]string{
		"source": {fixAll}, "source.fixAll": {fixAll}, "source.fixAll.tooldef": {fixAll},
		"source.fixAll.eslint": nil, "source.fixAll.tool": nil, "source.fix": nil, "source.organizeImports": nil, "source.fixAll.tooldef.more": nil,
	} {
		equal(t, fakeeditor.Titles(e.Actions(toolFile, `"str"`, only)), want)
	}
}

func TestFixAllIsOnlySafeUnlessExtended(t *testing.T) {
	e := start(t, options{Files: files{"bold/tooldef.json": `{"extendSafeFixes": ["portable"]}`}})
	for name, want := range map[string]string{toolFile: closedTool, "bold/" + toolFile: cleanTool} {
		e.Open(name, strings.Replace(closedTool, "string", "str", 1))
		e.Do(name, "{", fixAll)
		equal(t, e.Text(name), want)
	}
}

func TestNoBulkFixInABrokenFile(t *testing.T) {
	e := start(t, options{})
	e.Open(toolFile, "["+mistypedTool+", // more\n"+strings.Replace(closedTool, "get_weather", "get_rain", 1)+"]")
	titles := fakeeditor.Titles(e.Actions(toolFile, "additionalProperties"))
	equal(t, slices.Contains(titles, removeClosed), true)
	equal(t, slices.Contains(titles, fixAll) || slices.Contains(titles, removeForbidden), false)
}

func TestForbiddenKeywordUnderAnotherFinding(t *testing.T) {
	e := start(t, options{})
	e.Open(toolFile, strings.Replace(cleanTool, `"string",`, `"string", "pattern": "(",`, 1))
	shows(t, e, toolFile, "invalid-pattern")
	e.Do(toolFile, `"("`, removeForbidden)
	shows(t, e, toolFile)
}

func TestRemovingForbiddenKeywordsSaysHowManyUnionsAreLeft(t *testing.T) {
	withUnion := strings.Replace(closedTool, `"type": "string"`, `"anyOf": [{"type": "integer"}, {"const": "all"}]`, 1)
	for _, capabilities := range []string{fakeeditor.Bare, fakeeditor.Full} {
		e := start(t, options{Capabilities: capabilities})
		e.Open(toolFile, manyTools(withUnion, 2))
		e.Do(toolFile, "additionalProperties", removeForbidden)
		e.AwaitMessage("2 unions")
		shows(t, e, toolFile, "portable-combinator", "portable-combinator")
	}
}

func TestBulkEditsWaitOnlyWhereTheEditorCanResolve(t *testing.T) {
	for capabilities, carries := range map[string]bool{fakeeditor.Bare: true, fakeeditor.Full: false} {
		e := start(t, options{Capabilities: capabilities})
		e.Open(toolFile, closedTool)
		action := e.Pick(e.Actions(toolFile, "additionalProperties"), removeForbidden)
		equal(t, action.Get("edit.changes").Exists(), carries)
		equal(t, action.Get("data").Exists(), !carries)
		e.Run(action)
		equal(t, e.Text(toolFile), cleanTool)
	}
}

func TestStaleActionsGiveNoEdit(t *testing.T) {
	const contentModified = -32801
	e := start(t, options{})
	for _, outdate := range []func(){
		func() { e.Replace(toolFile, "{", " {") },
		func() { e.Close(toolFile) },
		func() { e.Close(toolFile); e.Open(toolFile, " "+mistypedTool) },
	} {
		e.Open(toolFile, mistypedTool)
		action := e.Pick(e.Actions(toolFile, "{"), fixAll)
		outdate()
		failsWith(t, e, contentModified, "codeAction/resolve", action.Value())
	}
	action := e.Actions(toolFile, `"str"`)[0]
	e.Replace(toolFile, "{", " {")
	equal(t, e.TryEdit(action.Get("edit")) != nil, true)
}

func TestSnippetGivesTheSameTextAsAPlainEdit(t *testing.T) {
	described := `,` + "\n        " + `"description": "The name of the city, such as Lyon."`
	for _, c := range []struct{ source, at, title, selected string }{
		{strings.Replace(cleanTool, described, "", 1), `"city"`, "Add description", "TODO"},
		{strings.Replace(cleanTool, described, `,`+"\n        "+`"title": "$HOME \\ ${1:x}"`, 1), `"city"`, "Add description", "TODO"},
		{strings.Replace(cleanTool, "The name of the city, such as Lyon.", "", 1), `""`, "Add description", "TODO"},
		{strings.Replace(cleanTool, "string", "array", 1), `"city"`, "Add items (an array of strings)", "string"},
	} {
		for _, source := range []string{c.source, strings.NewReplacer("\n", "\r\n", "  ", "\t").Replace(c.source)} {
			plain, full := start(t, options{Capabilities: fakeeditor.Bare}), start(t, options{})
			for _, e := range []*fakeeditor.Editor{plain, full} {
				e.Open(toolFile, source)
				e.Run(e.Pick(e.ActionsIn(toolFile, 0, len(source)), c.title))
			}
			equal(t, full.Text(toolFile), plain.Text(toolFile))
			equal(t, strings.HasPrefix(full.Selected(toolFile), c.selected), true)
		}
	}
}

func TestHugeRangeGetsAShortMenu(t *testing.T) {
	e := start(t, options{})
	e.Open(toolFile, manyTools(closedTool, 500))
	actions := e.ActionsIn(toolFile, 0, len(e.Text(toolFile)), "quickfix")
	equal(t, len(actions) < 40, true)
	e.Run(e.Pick(actions, removeForbidden))
	equal(t, e.Text(toolFile), manyTools(cleanTool, 500))
}

func TestSaveHooksAreOffUnlessAskedFor(t *testing.T) {
	for _, hook := range []any{nil, false, "willSaveWaitUntil", "formatting"} {
		e := start(t, options{Initialize: object{"initializationOptions": object{"fixOnSave": hook}}})
		equal(t, e.Capabilities.Get("textDocumentSync.willSaveWaitUntil").Bool(), hook == "willSaveWaitUntil")
		equal(t, e.Capabilities.Get("documentFormattingProvider").Bool(), hook == "formatting")
		for _, method := range []string{"willSaveWaitUntil", "formatting"} {
			for name, isServed := range map[string]bool{toolFile: true, "plain.json": false} {
				e.Open(name, mistypedTool)
				e.ApplyTextEdits(name, save(e, method, name, 1))
				equal(t, e.Text(name) == cleanTool, isServed && hook == method)
			}
		}
		equal(t, len(e.Received("window/showMessage")), 0)
	}
}

func save(e *fakeeditor.Editor, method, name string, reason int) gjson.Result {
	params := e.Document(name)
	params["reason"] = reason
	return e.Request("textDocument/"+method, params)
}

func TestAutomaticSavesAndBrokenFilesAreLeftAlone(t *testing.T) {
	e := start(t, options{Initialize: object{"initializationOptions": object{"tooldef": object{"fixOnSave": "willSaveWaitUntil"}}}})
	e.Open(toolFile, mistypedTool)
	for reason, edits := range map[int]int{1: 1, 2: 0, 3: 0} {
		equal(t, len(save(e, "willSaveWaitUntil", toolFile, reason).Array()), edits)
	}
	e.Replace(toolFile, `"required":`, `"required"`)
	equal(t, len(save(e, "willSaveWaitUntil", toolFile, 1).Array()), 0)
}

func TestUnknownSaveHookIsShown(t *testing.T) {
	start(t, options{Initialize: object{"initializationOptions": object{"fixOnSave": true}}}).AwaitMessage(`fixOnSave is "true"`)
}
