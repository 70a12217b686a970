package assist_test

import (
	"strings"
	"testing"

	"tooldef/internal/assist"
	"tooldef/internal/testing/promises"
	"tooldef/internal/testing/sample"
	"tooldef/internal/text"
)

func TestHover(t *testing.T) {
	mark := func(part string) string { return strings.Replace(shop, part, caret+part, 1) }
	for marked, want := range map[string]string{
		mark("ord_tool"):                    "```typescript\nord_tool(ord_status: \"open\", to?: {ord_city: string})\n```\n\n`tools.0` · about ",
		mark("other"):                       "`tools.1`",
		mark("#/$defs"):                     "type ord_Place = {ord_city: string}",
		mark(`to"`):                         "to?: {ord_city: string}",
		mark("input_examples"):              "Sample arguments.",
		mark("tool_choice"):                 "Whether the model may",
		sample.WithSchema(`{"‸anyOf": []}`): "Anthropic (target)   not at the root   not at the root\n",
		sample.WithParameter(`{"‸additionalProperties": false}`): "OpenAI               yes         must be false\n",
		gemini(sample.WithParameter(`{"‸min_items": 1, "x`)):     "Gemini parameters (target)   yes ",
		`[{"type": "‸bash_20250124"}]`:                           "built into Anthropic",
		sample.WithParameter(`{"properties": {"‸minimum": {}}}`): "minimum?: any",
		sample.WithParameter(`{"‸minimum": 1}`): "`minimum`: The least value allowed.\n\n" +
			"```text\n" +
			"Taken by             Plain       Strict\n" +
			"Anthropic (target)   yes         no\n" +
			"OpenAI               yes         yes\n" +
			"Gemini parameters    yes         –\n" +
			"Gemini JSON Schema   not known   –\n" +
			"MCP                  yes         –\n" +
			"Bedrock              not known   not known\n```",
	} {
		if got, _ := assist.Markdown.Hover(at(t, marked)); !strings.Contains(got, want) {
			t.Errorf("%s:\n%s\nlacks\n%s", marked, got, want)
		}
	}
}

func TestHoverKeepsUserTextAsCode(t *testing.T) {
	const name = "```\\n![x](http://example.com) `"
	got, _ := assist.Markdown.Hover(at(t, `{"`+name+`": {"name": "‸`+name+`", "input_schema": {}}}`))
	want := "````typescript\n" + name + "()\n````\n\n```` tools." + name + " ```` · about "
	if !strings.HasPrefix(got, want) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	for _, marked := range []string{
		sample.WithParameter(`{"default": {"‸type": 1}}`),
		`{"name": "t", "input_schema": {"additionalProperties": {"description": "![x](y)"}}, "input_examples": [{"‸a": 1}]}`,
	} {
		if got, _ := assist.Markdown.Hover(at(t, marked)); got != "" {
			t.Errorf("%s: %s", marked, got)
		}
	}
}

func TestPlainHoverHoldsNoMarkdown(t *testing.T) {
	doc := read(shop)
	for offset := range len(shop) {
		plain, _ := assist.PlainText.Hover(doc, offset)
		if rich, _ := assist.Markdown.Hover(doc, offset); strings.ContainsAny(plain, "`*") || (plain == "") != (rich == "") {
			t.Fatalf("at %d: %s", offset, plain)
		}
	}
}

func TestHintsIgnoreTheLayout(t *testing.T) {
	label := func(source string) string { return assist.Hints(read(source), text.Span{End: len(source)})[0].Label }
	for name, source := range promises.Layouts(shop) {
		if got, want := label(source), label(shop); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
	hints := assist.Hints(read(shop), text.Span{Start: strings.Index(shop, "input_examples"), End: len(shop)})
	if len(hints) != 1 || !strings.HasPrefix(hints[0].Label, "tools.1 · ~") || !strings.HasSuffix(shop[:hints[0].Offset], `"other"`) {
		t.Errorf("%+v", hints)
	}
}
