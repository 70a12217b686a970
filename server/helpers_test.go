package server_test

import (
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"tooldef/internal/jsontree"
	"tooldef/internal/testing/fakeeditor"
	"tooldef/server"
)

type (
	object  = fakeeditor.Object
	options = fakeeditor.Options
	files   = map[string]string
)

const (
	toolFile = "a.tools.json"

	cleanTool = `{
  "name": "get_weather",
  "description": "Get the current weather in a city, in degrees Celsius.",
  "input_schema": {
    "type": "object",
    "properties": {
      "city": {
        "type": "string",
        "description": "The name of the city, such as Lyon."
      }
    },
    "required": ["city"]
  }
}
`
	removeClosed = "Remove additionalProperties (allows extra keys)"
	fixAll       = "Fix all safe problems"
	closedRule   = "portable-additional-properties"
	typeRule     = "unknown-type"
)

var (
	// closedTool has one finding, with an unsafe fix.
	closedTool = strings.Replace(cleanTool, `["city"]`, `["city"],`+"\n    "+`"additionalProperties": false`, 1)
	// mistypedTool has one finding, with a safe fix that gives cleanTool.
	mistypedTool = strings.Replace(cleanTool, `"string"`, `"str"`, 1)
)

func start(t testing.TB, o options) *fakeeditor.Editor {
	t.Helper()
	return fakeeditor.Start(t, server.Serve, o)
}

func equal[T any](t testing.TB, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got:\n%v\nwant:\n%v", got, want)
	}
}

// shows checks an open file's findings once the server has caught up.
func shows(t testing.TB, e *fakeeditor.Editor, name string, rules ...string) {
	t.Helper()
	e.Sync()
	equal(t, e.Rules(name), rules)
}

func frame(body string) string { return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body) }

func notification(method, params string) string {
	return frame(`{"jsonrpc":"2.0","method":"` + method + `","params":` + params + `}`)
}

func didOpen(id, source string) string {
	return notification("textDocument/didOpen", `{"textDocument":{"uri":"`+id+`","version":0,"text":`+jsontree.Quote(source)+`}}`)
}

// didChange replaces the first columns of the first line.
func didChange(id string, version, columns int, typed string) string {
	return notification("textDocument/didChange", fmt.Sprintf(
		`{"textDocument":{"uri":%q,"version":%d},"contentChanges":[{"range":{"start":{"line":0,"character":0},"end":{"line":0,"character":%d}},"text":%q}]}`,
		id, version, columns, typed))
}

var initialize = frame(`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"capabilities":{}}}`)

// converse gives the server all of its input at once, and returns all that it sends.
func converse(t testing.TB, input string) (messages []gjson.Result, err error) {
	t.Helper()
	var output strings.Builder
	err = server.Serve(t.Context(), strings.NewReader(input), &output, io.Discard)
	for _, framed := range strings.Split(output.String(), "Content-Length: ")[1:] {
		_, body, _ := strings.Cut(framed, "\r\n\r\n")
		messages = append(messages, gjson.Parse(body))
	}
	return messages, err
}

// manyTools is a list of tools that differ in name.
func manyTools(tool string, count int) string {
	tools := make([]string, count)
	for i := range tools {
		tools[i] = strings.Replace(tool, "get_weather", fmt.Sprint("get_weather_", i), 1)
	}
	return "[" + strings.Join(tools, ",") + "]"
}
