package server_test

import (
	"testing"

	"tooldef/internal/fakeeditor"
)

func TestQuickFixRemovesItsFinding(t *testing.T) {
	for _, capabilities := range []string{fakeeditor.Bare, fakeeditor.Full} {
		e := start(t, options{Capabilities: capabilities})
		e.Open(toolFile, closedTool)
		equal(t, e.TextIn(toolFile, e.Findings(toolFile)[0].Get("range")), `"additionalProperties"`)
		e.Do(toolFile, "additionalProperties", "Remove additionalProperties (allows extra keys)")
		equal(t, e.Text(toolFile), cleanTool)
		shows(t, e, toolFile)
		e.Replace(toolFile, "string", "str")
		shows(t, e, toolFile, typeRule)
		e.Do(toolFile, "{", "Fix all safe problems")
		equal(t, e.Text(toolFile), cleanTool)
	}
}
