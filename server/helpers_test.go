package server_test

import (
	"reflect"
	"strings"
	"testing"

	"tooldef/internal/fakeeditor"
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
	closedRule = "portable-additional-properties"
	typeRule   = "unknown-type"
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
