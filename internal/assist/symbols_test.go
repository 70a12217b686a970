package assist_test

import (
	"slices"
	"strings"
	"testing"

	"tooldef/internal/assist"
	"tooldef/internal/testing/sample"
	"tooldef/internal/text"
)

// shop has the names ord_tool, ord_status, ord_city and ord_Place, each in every place that can hold it.
const shop = `{"tools": [
  {"name": "ord_tool", "input_schema": {"type": "object",
    "properties": {"ord_status": {"enum": ["open"]}, "to": {"$ref": "#/$defs/ord_Place"}},
    "required": ["ord_status"],
    "$defs": {"ord_Place": {"type": "object", "properties": {"ord_city": {"type": "string"}}, "required": ["ord_city"]}}},
   "input_examples": [{"ord_status": "open", "to": {"ord_city": "Lyon"}}]},
  {"name": "other", "input_schema": {"type": "object"}}
], "tool_choice": {"type": "tool", "name": "ord_tool"}}`

func occurrences(source, part string) (offsets []int) {
	for from := 0; ; {
		i := strings.Index(source[from:], part)
		if i < 0 {
			return offsets
		}
		offsets, from = append(offsets, from+i), from+i+1
	}
}

func TestEveryMentionLeadsToTheOthers(t *testing.T) {
	halfTyped := strings.Replace(shop, `"type": "object",`, `"type": "object", "tit`, 1)
	for _, source := range []string{shop, halfTyped} {
		doc := read(source)
		for name, declared := range map[string]int{"ord_tool": 0, "ord_status": 0, "ord_Place": 1, "ord_city": 0} {
			offsets := occurrences(source, name)
			for _, offset := range offsets {
				if span, ok := assist.Definition(doc, offset); !ok || span.Start+1 != offsets[declared] {
					t.Errorf("%s at %d is declared at %v", name, offset, span)
				}
				spans := assist.References(doc, offset, true)
				if !slices.EqualFunc(spans, offsets, func(span text.Span, offset int) bool { return span.Start < offset && offset < span.End }) ||
					len(assist.References(doc, offset, false)) != len(offsets)-1 {
					t.Errorf("%s at %d has the references %v", name, offset, spans)
				}
				if _, placeholder, err := assist.PrepareRename(doc, offset); err != nil || placeholder != name {
					t.Errorf("%s at %d is prepared as %q: %v", name, offset, placeholder, err)
				}
				edits, err := assist.Rename(doc, offset, "fresh")
				if got := text.Apply(source, edits); err != nil || got != strings.ReplaceAll(source, name, "fresh") {
					t.Errorf("%s at %d: %v\n%s", name, offset, err, got)
				}
			}
		}
	}
}

func TestRenameIsRefusedWithTheReason(t *testing.T) {
	mark := func(part string) string { return strings.Replace(shop, part, caret+part, 1) }
	for _, c := range []struct{ marked, name, reason string }{
		{mark("ord_tool"), "a.b", `"a.b" has "." where a name cannot, so Anthropic refuses the request`},
		{mark("ord_tool"), strings.Repeat("a", 129), "over 128 characters"},
		{mark("ord_tool"), "other", `the tool at tools.1 is already named "other"`},
		{mark("ord_tool"), "", "empty"},
		{mark("ord_status"), "to", `"to" is already declared`},
		{mark("ord_status"), "a b", `"a b" has " " where a name cannot, so Anthropic refuses`},
		{mark("ord_status"), strings.Repeat("a", 65), "over 64 characters"},
		{mark("enum"), "x", "only a tool"},
		{sample.WithSchema(`{"properties": {"‸a": {}}, "required": ["a", "b"]}`), "b", `"b" is already used at "/0/input_schema/required"`},
		{sample.WithSchema(`{"properties": {"‸a": {}}, "allOf": [{"properties": {"b": {}}}]}`), "b", "already declared"},
		{`[{"type": "bash_20250124", "name": "‸bash"}]`, "x", "fixed"},
		{"[{\"input_schema\": {},\n\"name\": \"‸t\n}]", "x", "not a finished"},
	} {
		doc, offset := at(t, c.marked)
		if edits, err := assist.Rename(doc, offset, c.name); edits != nil || err == nil || !strings.Contains(err.Error(), c.reason) {
			t.Errorf("to %q: got %v, want %s", c.name, err, c.reason)
		}
	}
}

func TestRenameFollowsTheTargets(t *testing.T) {
	doc, offset := at(t, `{"‸a": {"inputSchema": {}}, "b": {"inputSchema": {}}}`)
	edits, err := assist.Rename(doc, offset, "orders.list")
	if got := text.Apply(doc.Tree.Source, edits); err != nil || got != `{"orders.list": {"inputSchema": {}}, "b": {"inputSchema": {}}}` {
		t.Errorf("%s: %v", got, err)
	}
}

func TestOutline(t *testing.T) {
	var describe func([]assist.Symbol) string
	describe = func(symbols []assist.Symbol) string {
		var parts []string
		for _, s := range symbols {
			parts = append(parts, s.Name+":"+s.Detail+"("+describe(s.Children)+")")
		}
		return strings.Join(parts, " ")
	}
	for source, want := range map[string]string{
		shop: "ord_tool:(ord_status:() to:ord_Place() ord_Place:object(ord_city:string())) other:()",
		sample.WithParameter(`{"type": "array", "items": {"properties": {" ": {}}}}`): `t:(p:array(" ":()))`,
		`[{"input_schema": {}}, {"googleSearch": {}}, 1]`:                             "(no name):() googleSearch:googleSearch()",
	} {
		if got := describe(assist.Outline(read(source))); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
