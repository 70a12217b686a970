package assist

import (
	"strings"
	"testing"

	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
)

func TestKeywordHoverShowsTheTargets(t *testing.T) {
	const source = `{"name": "t", "inputSchema": {"type": "object", "properties": {"p": {"minimum": 1}}}}`
	options := tooldoc.Options{Targets: []provider.Target{"anthropic-strict", provider.GeminiOpenAPI, "ollama"}}
	var markup Markup
	explanation, _ := markup.Hover(tooldoc.Read(jsontree.Parse(source), options)[0], strings.Index(source, "minimum"))
	got := strings.Join(strings.Fields(explanation), " ")
	for _, row := range []string{"Anthropic (target) yes no", "Gemini parameters (target) yes", "Gemini JSON Schema not known", "Ollama (target) dropped"} {
		if !strings.Contains(got, row) {
			t.Errorf("no row %q in %s", row, explanation)
		}
	}
	if strings.Contains(got, "Cursor") {
		t.Errorf("a client that is no target has a row: %s", explanation)
	}
}
