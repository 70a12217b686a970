package server_test

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"tooldef/internal/testing/fakeeditor"
)

const takesOnlyCommands = `{"workspace": {"applyEdit": true}}`

func TestOptionsAreAdvertisedOnlyToAnEditorThatKnowsThem(t *testing.T) {
	for capabilities, want := range map[string]gjson.Type{fakeeditor.Bare: gjson.True, fakeeditor.Full: gjson.JSON} {
		e := start(t, options{Capabilities: capabilities})
		equal(t, e.Capabilities.Get("renameProvider").Type, want)
		equal(t, e.Capabilities.Get("codeActionProvider").Type, want)
	}
}

func TestMarkupIsSentOnlyToAnEditorThatKnowsIt(t *testing.T) {
	for capabilities, want := range map[string]gjson.Type{fakeeditor.Bare: gjson.String, fakeeditor.Full: gjson.JSON} {
		e := authoring(t, capabilities, cleanTool)
		equal(t, e.Request("textDocument/hover", inside(e, "get_weather")).Get("contents").Type, want)
		equal(t, e.Request("textDocument/completion", inside(e, `"required"`)).Get("0.documentation").Type, want)
	}
}

func TestCommandsStandInForActions(t *testing.T) {
	twice := manyTools(mistypedTool, 2)
	e := authoring(t, takesOnlyCommands, twice)
	second := e.ActionsIn(toolFile, 0, len(twice), "quickfix")[1]
	equal(t, second.Get("command").Str, "tooldef.apply")
	e.Run(second)
	e.AwaitRules(toolFile, typeRule)
	equal(t, e.Text(toolFile), strings.Replace(manyTools(cleanTool, 2), `"string"`, `"str"`, 1))
}

func TestHoverExplainsAFindingUnlessTheEditorLinksToItsRule(t *testing.T) {
	for capabilities, explains := range map[string]bool{fakeeditor.Full: true, `{"experimental": {"tooldefLinksRules": true}}`: false} {
		e := authoring(t, capabilities, mistypedTool)
		equal(t, strings.Contains(e.Request("textDocument/hover", inside(e, `"str"`)).Raw, "`"+typeRule+"`: "), explains)
	}
}

func TestFixReplacesAWholeWord(t *testing.T) {
	e := authoring(t, fakeeditor.Full, mistypedTool)
	edit := e.Actions(toolFile, `"str"`)[0].Get("edit.documentChanges.0.edits.0")
	equal(t, e.TextIn(toolFile, edit.Get("range")), "str")
	equal(t, edit.Get("newText").Str, "string")
}
