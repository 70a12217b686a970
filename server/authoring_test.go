package server_test

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"tooldef/internal/testing/fakeeditor"
)

const authoredRequest = `{
  "tools": [
    {
      "description": "Find the orders of a café 😀, newest first.", "name": "search_orders",
      "input_schema": {
        "type": "object",
        "properties": {
          "status": {"enum": ["pending", "shipped"]},
          "limit": {"$ref": "#/$defs/Count"}
        },
        "required": ["status"],
        "$defs": {"Count": {"type": "integer", "minimum": 1}}
      },
      "defer_loading": false
    }
  ],
  "tool_choice": {"type": "tool", "name": "search_orders"}
}
`

func authoring(t *testing.T, capabilities, source string) *fakeeditor.Editor {
	t.Helper()
	e := start(t, options{Capabilities: capabilities})
	e.Open(toolFile, source)
	return e
}

// inside returns the params that put the cursor one byte into the first occurrence of a text.
func inside(e *fakeeditor.Editor, part string) object {
	return e.At(toolFile, e.Find(toolFile, part)+1)
}

func holds(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Fatalf("%q is not in:\n%s", part, got)
		}
	}
}

func TestCompletionSuitsTheEditor(t *testing.T) {
	for capabilities, want := range map[string]string{fakeeditor.Full: `"strict": ${1:true}`, fakeeditor.Bare: `"strict": true`} {
		e := authoring(t, capabilities, strings.Replace(cleanTool, "\n  }\n}", "\n  }\n  \"\"\n}", 1))
		item := e.Request("textDocument/completion", inside(e, `""`)).Get(`#(label=="strict")`)
		equal(t, item.Get("textEdit.newText").Str, want)
		equal(t, item.Get("insertTextFormat").Int() == 2, capabilities == fakeeditor.Full)
		equal(t, e.TextIn(toolFile, item.Get("textEdit.range")), `""`)
		equal(t, item.Get("filterText").Str, `"strict`)
		if capabilities == fakeeditor.Bare {
			e.ApplyTextEdits(toolFile, item.Get("[additionalTextEdits.0,textEdit]"))
			equal(t, e.Text(toolFile), strings.Replace(cleanTool, "\n  }\n}", "\n  },\n  \"strict\": true\n}", 1))
		}
	}
}

func TestHoverAndHints(t *testing.T) {
	e := authoring(t, fakeeditor.Full, authoredRequest)
	hover := e.Request("textDocument/hover", inside(e, "search_orders"))
	equal(t, hover.Get("contents.kind").Str, "markdown")
	equal(t, e.TextIn(toolFile, hover.Get("range")), `"search_orders"`)
	holds(t, hover.Get("contents.value").Str, `search_orders(status: "pending" | "shipped", limit?: integer)`, "tools.0", "estimate")
	equal(t, e.Request("textDocument/hover", inside(e, "newest")).Type, gjson.Null)

	params := e.Document(toolFile)
	params["range"] = e.Range(toolFile, 0, len(authoredRequest))
	hints := e.Request("textDocument/inlayHint", params).Array()
	equal(t, len(hints), 1)
	holds(t, hints[0].Get("label").Str, "tools.0 · ~")
	equal(t, hints[0].Get("position").Raw, hover.Get("range.end").Raw)
}

func TestDefinitionAndReferences(t *testing.T) {
	e := authoring(t, fakeeditor.Full, authoredRequest)
	equal(t, e.TextIn(toolFile, e.Request("textDocument/definition", inside(e, "#/$defs")).Get("0.range")), `"Count"`)
	params := inside(e, "search_orders")
	params["context"] = object{"includeDeclaration": true}
	equal(t, e.Request("textDocument/references", params).Get("#.range.start.line").Raw, "[3,16]")
}

func TestOutlineSuitsTheEditor(t *testing.T) {
	e := authoring(t, fakeeditor.Full, authoredRequest)
	nested := e.Request("textDocument/documentSymbol", e.Document(toolFile))
	equal(t, nested.Get("0.children.#.name").Raw, `["status","limit","Count"]`)
	equal(t, e.TextIn(toolFile, nested.Get("0.selectionRange")), `"search_orders"`)

	e = authoring(t, fakeeditor.Bare, authoredRequest)
	flat := e.Request("textDocument/documentSymbol", e.Document(toolFile))
	equal(t, flat.Get("#.name").Raw, `["search_orders","status","limit","Count"]`)
	equal(t, flat.Get("1.containerName").Str, "search_orders")
}

func TestWorkspaceSymbolsCoverClosedFiles(t *testing.T) {
	e := start(t, options{Files: files{"closed.tools.json": mistypedTool}})
	e.AwaitRules("closed.tools.json", typeRule)
	e.Open(toolFile, authoredRequest)
	search := func(query string) gjson.Result { return e.Request("workspace/symbol", object{"query": query}) }
	equal(t, search("").Get("#.name").Raw, `["search_orders","get_weather"]`)
	equal(t, search("GetWeath").Get("#.location.uri").Raw, `["`+e.URI("closed.tools.json")+`"]`)
	equal(t, search("zebra").Raw, "[]")
}

func TestRename(t *testing.T) {
	e := authoring(t, fakeeditor.Full, authoredRequest)
	params := inside(e, "search_orders")
	equal(t, e.TextIn(toolFile, e.Request("textDocument/prepareRename", params).Get("range")), "search_orders")

	params["newName"] = "find orders"
	_, err := e.Call("textDocument/rename", params)
	holds(t, err.Error(), "Anthropic refuses")

	params["newName"] = "find_orders"
	e.ApplyEdit(e.Request("textDocument/rename", params))
	equal(t, e.Text(toolFile), strings.ReplaceAll(authoredRequest, "search_orders", "find_orders"))
}

func TestRefactoringsAreResolvedLazily(t *testing.T) {
	e := authoring(t, fakeeditor.Full, authoredRequest)
	actions := e.Actions(toolFile, `"$ref"`, "refactor")
	equal(t, fakeeditor.Titles(actions), []string{"Inline this reference", `Make "limit" required`, `Make "search_orders" strict`})
	equal(t, actions[2].Get("edit").Exists(), false)
	e.Run(actions[2])
	holds(t, e.Text(toolFile), `"strict": true`, `"additionalProperties": false`)
}

func TestRefactoringsLeaveTheLightBulbOff(t *testing.T) {
	e := authoring(t, fakeeditor.Full, cleanTool)
	params := e.Document(toolFile)
	params["range"], params["context"] = e.Range(toolFile, 5, 5), object{"diagnostics": []any{}, "triggerKind": 2}
	equal(t, e.Request("textDocument/codeAction", params).Raw, "[]")
}

func TestRefactoringSaysWhyItCannot(t *testing.T) {
	recursive := strings.Replace(authoredRequest, `"type": "integer", "minimum": 1`, `"type": "array", "items": {"$ref": "#/$defs/Count"}`, 1)
	e := authoring(t, fakeeditor.Full, recursive)
	e.Do(toolFile, "search_orders", `Make "search_orders" strict`)
	e.AwaitMessage("$ref is recursive")
	equal(t, e.Text(toolFile), recursive)
}

func TestConversionNeverLosesInSilence(t *testing.T) {
	const resolvesOnlyEdits = `{"textDocument": {"codeAction": {"dataSupport": true, "resolveSupport": {"properties": ["edit"]}}}}`
	for _, capabilities := range []string{fakeeditor.Full, fakeeditor.Bare, resolvesOnlyEdits, takesOnlyCommands} {
		e := authoring(t, capabilities, strings.Replace(authoredRequest, "defer_loading", "[x](y)", 1))
		actions := e.Actions(toolFile, "search_orders")
		equal(t, len(e.Received("window/showMessage")), 0)
		e.Run(e.Pick(actions, "Convert the file to Gemini"))
		e.AwaitMessage(`"[x] (y)" has no place in the Gemini shape`)
		holds(t, e.Text(toolFile), `"parametersJsonSchema"`)
	}
}

func TestAuthoringIsSilentInOtherFiles(t *testing.T) {
	e := start(t, options{})
	e.Open("plain.json", cleanTool)
	for _, method := range []string{"completion", "hover", "definition", "references", "documentSymbol", "inlayHint", "prepareRename", "rename"} {
		if answer := e.Request("textDocument/"+method, e.At("plain.json", 15)); answer.Type != gjson.Null && answer.Raw != "[]" {
			t.Errorf("%s answers %s", method, answer.Raw)
		}
	}
}

func TestFlatOutlineDoesNotRepeatALongName(t *testing.T) {
	name := strings.Repeat("n", 5000)
	e := authoring(t, fakeeditor.Bare, strings.ReplaceAll(authoredRequest, "search_orders", name))
	equal(t, strings.Count(e.Request("textDocument/documentSymbol", e.Document(toolFile)).Raw, name), 1)
}
