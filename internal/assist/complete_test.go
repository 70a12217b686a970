package assist_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"tooldef/diagnostics"
	"tooldef/internal/assist"
	"tooldef/internal/config"
	"tooldef/internal/engine"
	"tooldef/internal/jsontree"
	"tooldef/internal/shape"
	"tooldef/internal/testing/fakeeditor"
	"tooldef/internal/testing/sample"
	"tooldef/internal/text"
	"tooldef/internal/tooldoc"
)

// accept returns the text after an editor has inserted an item.
func accept(source string, found assist.Completions, item assist.Item) string {
	edit := item.Edit
	if item.IsSnippet {
		line := source[strings.LastIndexAny(source[:edit.Start], "\r\n")+1 : edit.Start]
		edit.NewText, _ = fakeeditor.ExpandSnippet(edit.NewText, line[:len(line)-len(strings.TrimLeft(line, " \t"))])
		if !strings.Contains(source, "\t") {
			edit.NewText = strings.ReplaceAll(edit.NewText, "\t", "  ") // this editor indents by two spaces
		}
	}
	if found.Comma != nil {
		return text.Apply(source, []text.Edit{*found.Comma, edit})
	}
	return text.Apply(source, []text.Edit{edit})
}

func labels(found assist.Completions) (all []string) {
	for _, item := range found.Items {
		all = append(all, item.Label)
	}
	return all
}

func TestAcceptedText(t *testing.T) {
	const lines = "[\n  {\n    \"name\": \"t\",\n    \"input_schema\": {\n      \"type\": \"object\",\n      \"properties\": {\n        %s\n      }\n    }\n  }\n]"
	inLines := func(part string) string { return strings.Replace(lines, "%s", part, 1) }
	tabs := strings.NewReplacer("  ", "\t", "\n", "\r\n").Replace
	const newParameter = "\"name\": {\n          \"type\": \"integer\",\n          \"description\": \"\"\n        }"
	one := sample.WithSchema(`{"type": "object"}`)
	for _, c := range []struct{ name, marked, label, want string }{
		{"empty object", sample.WithParameter(`{‸}`), "type", sample.WithParameter(`{"type": "string"}`)},
		{"auto-closed quotes", sample.WithParameter(`{"‸"}`), "type", sample.WithParameter(`{"type": "string"}`)},
		{"a prefix in quotes", sample.WithParameter(`{"ty‸"}`), "type", sample.WithParameter(`{"type": "string"}`)},
		{"no closing quote", sample.WithParameter(`{"ty‸}`), "type", sample.WithParameter(`{"type": "string"}`)},
		{"only an opening quote", sample.WithParameter(`{"‸}`), "type", sample.WithParameter(`{"type": "string"}`)},
		{"no quotes", sample.WithParameter(`{ty‸}`), "type", sample.WithParameter(`{"type": "string"}`)},
		{"a key with its value", sample.WithParameter(`{"de‸sc": "x"}`), "description", sample.WithParameter(`{"description": "x"}`)},
		{"behind a comma", sample.WithParameter(`{"type": "integer", ‸}`), "minimum", sample.WithParameter(`{"type": "integer", "minimum": 1}`)},
		{"no comma before", sample.WithParameter(`{"type": "integer" "‸"}`), "minimum", sample.WithParameter(`{"type": "integer", "minimum": 1}`)},
		{"no comma after", sample.WithParameter(`{"‸" "type": "integer"}`), "minimum", sample.WithParameter(`{"minimum": 1, "type": "integer"}`)},
		{"an open quote before a neighbour", sample.WithParameter(`{"mi‸ "type": "integer"}`), "minimum", sample.WithParameter(`{"minimum": 1, "type": "integer"}`)},
		{"between commas", sample.WithParameter(`{"title": "", "‸", "type": "integer"}`), "minimum", sample.WithParameter(`{"title": "", "minimum": 1, "type": "integer"}`)},
		{"between lines", inLines("\"a\": {}\n        ‸\n        \"b\": {}"), "integer parameter", inLines("\"a\": {},\n        " + newParameter + ",\n        \"b\": {}")},
		{"a quote on its own line", inLines("\"a\": {},\n        \"‸"), "integer parameter", inLines("\"a\": {},\n        " + newParameter)},
		{"tabs and CRLF", tabs(inLines("‸")), "integer parameter", tabs(inLines(newParameter))},
		{"minified", `{"name":"t","input_schema":{"type":"object","properties":{"p":‸}}}`, "boolean", `{"name":"t","input_schema":{"type":"object","properties":{"p":{"type":"boolean","description":""}}}}`},
		{"a missing value", sample.WithParameter(`{"type": ‸}`), "integer", sample.WithParameter(`{"type": "integer"}`)},
		{"right behind the colon", sample.WithParameter(`{"type":‸}`), "integer", sample.WithParameter(`{"type": "integer"}`)},
		{"a value in quotes", sample.WithParameter(`{"type": "i‸nt"}`), "integer", sample.WithParameter(`{"type": "integer"}`)},
		{"an open value", sample.WithParameter(`{"type": "in‸, "title": "x"}`), "integer", sample.WithParameter(`{"type": "integer", "title": "x"}`)},
		{"a bare value", sample.WithParameter(`{"type": in‸}`), "integer", sample.WithParameter(`{"type": "integer"}`)},
		{"a value before a neighbour", inLines("\"p\": {\n          \"type\": ‸\n          \"title\": \"x\"\n        }"), "number", inLines("\"p\": {\n          \"type\": \"number\",\n          \"title\": \"x\"\n        }")},
		{"a flag in quotes", `[{"name": "t", "input_schema": {}, "strict": "‸"}]`, "true", `[{"name": "t", "input_schema": {}, "strict": true}]`},
		{"the first key of a root", sample.WithSchema(`{"ty‸"}`), "type", sample.WithSchema(`{"type": "object"}`)},
		{"required", sample.WithSchema(`{"properties": {"a$\"\\}": {}, "b": {}}, "required": ["b" ‸]}`), `a$"\}`, sample.WithSchema(`{"properties": {"a$\"\\}": {}, "b": {}}, "required": ["b", "a$\"\\}"]}`)},
		{"right before an element", sample.WithSchema(`{"properties": {"x": {}, "y": {}}, "required": [‸"x"]}`), "y", sample.WithSchema(`{"properties": {"x": {}, "y": {}}, "required": ["y", "x"]}`)},
		{"right before a key", sample.WithParameter(`{"title": "", ‸"type": "integer"}`), "minimum", sample.WithParameter(`{"title": "", "minimum": 1, "type": "integer"}`)},
		{"a name stays text", sample.WithSchema(`{"properties": {‸}, "required": ["${1:x}$HOME\\"]}`), `${1:x}$HOME\`, sample.WithSchema(`{"properties": {"${1:x}$HOME\\": {"type": "string", "description": ""}}, "required": ["${1:x}$HOME\\"]}`)},
		{"a key with a dollar", sample.WithParameter(`{"‸"}`), "$ref", sample.WithParameter(`{"$ref": ""}`)},
		{"a reference", sample.WithSchema(`{"properties": {"p": {"$ref": "#/‸"}}, "$defs": {"a/b": {}}}`), "#/$defs/a~1b", sample.WithSchema(`{"properties": {"p": {"$ref": "#/$defs/a~1b"}}, "$defs": {"a/b": {}}}`)},
		{"an example's key", `{"name": "t", "input_schema": {"properties": {"p": {"enum": ["$a}", "b"]}}}, "input_examples": [{‸}]}`, "p", `{"name": "t", "input_schema": {"properties": {"p": {"enum": ["$a}", "b"]}}}, "input_examples": [{"p": "$a}"}]}`},
		{"Gemini's spelling", gemini(sample.WithParameter(`{"type": ‸}`)), "STRING", gemini(sample.WithParameter(`{"type": "STRING"}`))},
		{"a built-in", `[{"name": "t", "input_schema": {}}, ‸]`, "web_search_20250305", `[{"name": "t", "input_schema": {}}, {"type": "web_search_20250305", "name": "web_search"}]`},
		{"its fixed name", `[{"type": "bash_20250124", ‸}]`, "name", `[{"type": "bash_20250124", "name": "bash"}]`},
		{"a cache marker", `[{"name": "t", "input_schema": {}, ‸}]`, "cache_control", `[{"name": "t", "input_schema": {}, "cache_control": {"type": "ephemeral"}}]`},
		{"a named choice", request(one, `"tool_choice": ‸`), "t", request(one, `"tool_choice": {"type": "tool", "name": "t"}`)},
		{"a choice's name", request(one, `"tool_choice": {"type": "tool", "name": "‸"}`), "t", request(one, `"tool_choice": {"type": "tool", "name": "t"}`)},
		{"OpenAI's choice", request(sample.AsResponses(one), `"tool_choice": "‸"`), "required", request(sample.AsResponses(one), `"tool_choice": "required"`)},
		{"an empty file", "‸", "tool", "[\n  {\n    \"name\": \"tool_name\",\n    \"description\": \"\",\n    \"input_schema\": {\n      \"type\": \"object\",\n      \"properties\": {\n" +
			"        \"parameter\": {\n          \"type\": \"string\",\n          \"description\": \"\"\n        }\n      },\n      \"required\": [\"parameter\"]\n    }\n  }\n]"},
	} {
		for _, snippets := range []bool{true, false} {
			doc, offset := at(t, c.marked)
			found := assist.Complete(doc, offset, assist.CompletionOptions{Snippets: snippets})
			i := slices.Index(labels(found), c.label)
			if i < 0 {
				t.Errorf("%s: %q is not among %q", c.name, c.label, labels(found))
				continue
			}
			item := found.Items[i]
			if got := accept(doc.Tree.Source, found, item); got != c.want || item.IsSnippet && !snippets {
				t.Errorf("%s, snippets %t:\ngot  %s\nwant %s", c.name, snippets, got, c.want)
			}
			if typed := doc.Tree.Source[item.Edit.Start:offset]; !strings.HasPrefix(item.Filter, typed) {
				t.Errorf("%s: an editor would hide %q behind %q", c.name, item.Filter, typed)
			}
		}
	}
}

func TestWhatIsOffered(t *testing.T) {
	one := sample.WithSchema(`{"type": "object"}`)
	for _, c := range []struct{ marked, offered, withheld string }{
		{sample.WithParameter(`{"type": "string", ‸}`), "description enum format minLength", "type minimum items nullable $defs"},
		{sample.WithSchema(`{"type": "object", ‸}`), "properties required $defs", "anyOf oneOf enum items"},
		{sample.WithSchema(`{"type": ‸}`), "object", "string"},
		{sample.AsStrict(sample.WithParameter(`{"type": "integer", ‸}`)), "description enum", "minimum oneOf anyOf not"},
		{sample.AsStrict(sample.AsResponses(sample.WithParameter(`{"type": "integer", ‸}`))), "minimum", "allOf"},
		{sample.AsStrict(sample.WithParameter(`{"format": "‸"}`)), "uri uuid", "regex"},
		{sample.AsStrict(sample.AsResponses(sample.WithParameter(`{"format": "‸"}`))), "uuid", "uri"},
		{gemini(sample.WithParameter(`{"type": "ARRAY", "min_items": 1, ‸}`)), "items nullable maxItems", "minItems uniqueItems $ref"},
		{sample.WithParameter(`{"type": ["string", ‸]}`), "null integer", "string"},
		{sample.WithParameter(`{"enum": ["a", "A"], "default": ‸}`), "a A", ""},
		{sample.WithSchema(`{"properties": {"a": {}, "b": {}}, "required": ["a", "‸"]}`), "b", "a"},
		{`[{‸}]`, "name description input_schema strict", "parameters tools"},
		{`{‸}`, "name tools", ""},
		{`[{"name": "t", "‸"}]`, "description input_schema inputSchema", "name"},
		{`[{"name": "a", "input_schema": {}}, {"name": "t", "‸"}]`, "input_schema", "inputSchema"},
		{`[{"name": "t", "inputSchema": {}, ‸}]`, "annotations outputSchema", "strict inputSchema"},
		{`[{"name": "t", "inputSchema": {}, "annotations": {"title": "", ‸}}]`, "readOnlyHint", "title"},
		{`[{"name": "t", "inputSchema": {}, "outputSchema": {"type": "object", ‸}}]`, "properties", "name"},
		{`[{"type": "function", "function": {‸}}]`, "name parameters strict", "input_schema type"},
		{`[{"type": "function", "function": {"name": "t"}}, {‸}]`, "type function", "name"},
		{`[{"toolSpec": {"name": "t", "inputSchema": {‸}}}]`, "json", "type"},
		{`[{"toolSpec": {"name": "t"}}, ‸]`, "tool cachePoint", "bash_20250124"},
		{`{"tools": [{"functionDeclarations": [{"name": "t"}]}, {‸}]}`, "functionDeclarations googleSearch", "name"},
		{`{"tools": [{"functionDeclarations": [{‸}]}]}`, "name parametersJsonSchema", "input_schema"},
		{`[{"type": "‸"}]`, "custom bash_20250124", "function"},
		{`[{"type": "web_search_20250305", "name": "web_search", ‸}]`, "max_uses", "description name"},
		{`{"model": "claude-opus-5-6", "tools": [‸]}`, "bash_20250124", "computer_20251124"},
		{request(one, `‸`), "tool_choice", "name"},
		{request(one, `"tool_choice": {"type": "auto", ‸}`), "disable_parallel_tool_use", "name type"},
		{request(one, `"model": "claude-opus-5-6", "tool_choice": ‸`), "auto none", "any t"},
		{`{"tools": [{"functionDeclarations": [{"name": "a"}, {"name": "b"}]}], "toolConfig": {"functionCallingConfig": {"allowedFunctionNames": ["a", ‸]}}}`, "b", "a"},
		{`{"toolConfig": {"tools": [{"toolSpec": {"name": "t"}}], ‸}}`, "toolChoice", ""},
	} {
		doc, offset := at(t, c.marked)
		got := labels(assist.Complete(doc, offset, assist.CompletionOptions{}))
		for label := range strings.FieldsSeq(c.offered + " " + c.withheld) {
			if slices.Contains(got, label) != slices.Contains(strings.Fields(c.offered), label) {
				t.Errorf("%s: wrong about %q in %q", c.marked, label, got)
			}
		}
	}
}

func TestNothingIsOffered(t *testing.T) {
	for _, marked := range []string{
		sample.WithParameter(`{"description": "Some ‸text"}`), sample.WithParameter(`{"type": "string"‸}`), sample.WithParameter(`{"type"‸: "string"}`), sample.WithParameter(`{}‸`),
		sample.WithParameter("{// a ‸comment\n}"), sample.WithParameter(`{"default": {‸}}`), sample.WithSchema(`{}`) + "‸", `{"compilerOptions": {}, ‸}`,
	} {
		doc, offset := at(t, marked)
		if got := labels(assist.Complete(doc, offset, assist.CompletionOptions{})); got != nil {
			t.Errorf("%s: %q", marked, got)
		}
	}
}

func TestUnportableKeywordsComeLastAndAreMarked(t *testing.T) {
	doc, offset := at(t, sample.WithParameter(`{‸}`))
	marked := func(options diagnostics.Options) (labels []string) {
		for _, item := range assist.Complete(doc, offset, assist.CompletionOptions{Rules: options}).Items {
			if item.Detail == "outside the portable subset" {
				labels = append(labels, item.Label)
			} else if labels != nil {
				t.Errorf("%s follows %q", item.Label, labels)
			}
		}
		return labels
	}
	if got, want := marked(diagnostics.Options{}), "additionalProperties propertyNames pattern default anyOf oneOf allOf $ref $dynamicRef"; strings.Join(got, " ") != want {
		t.Errorf("marked: %q", got)
	}
	if got := marked(diagnostics.Options{Groups: map[string]bool{diagnostics.Portable: false}}); got != nil {
		t.Errorf("marked with the group off: %q", got)
	}
}

func TestTemplatesAreAcceptedByTheirProvider(t *testing.T) {
	for _, shape := range shape.All {
		for _, marked := range []string{"‸", "[‸]", "{\n  \"tools\": [\n    ‸\n  ]\n}"} {
			_, offset := at(t, marked)
			source, options := strings.Replace(marked, caret, "", 1), tooldoc.Options{Shape: shape}
			found := assist.Complete(tooldoc.Read(jsontree.Parse(source), options)[0], offset, assist.CompletionOptions{})
			if len(found.Items) == 0 {
				t.Errorf("%s, %s: nothing is offered", shape, marked)
			}
			for _, item := range found.Items {
				// The author fills in the empty strings.
				written := strings.ReplaceAll(accept(source, found, item), `""`, `"Something to say"`)
				a := engine.Analyze(written, config.Settings{Document: options})
				isRefused := slices.ContainsFunc(a.Diagnostics, func(d *diagnostics.Diagnostic) bool { return d.Severity == diagnostics.Error })
				if !json.Valid([]byte(written)) || strings.HasSuffix(item.Label, "tool") && len(a.Documents[0].Tools) != 1 ||
					isRefused && item.Label != "namespace" && item.Label != "mcp_toolset" {
					t.Errorf("%s, %s:\n%s\n%s", shape, item.Label, written, a.Diagnostics[0].Message())
				}
			}
		}
	}
}

func TestRequiredFollowsTheParameterInASnippet(t *testing.T) {
	snippet := assist.Complete(read(""), 0, assist.CompletionOptions{Snippets: true}).Items[0].Edit.NewText
	if strings.Count(snippet, `"${3:parameter}"`) != 2 {
		t.Error(snippet)
	}
}

func TestTemplateInAnEmptyFileLeavesIndentationToTheEditor(t *testing.T) {
	got := assist.Complete(read(""), 0, assist.CompletionOptions{Snippets: true}).Items[0].Edit.NewText
	if !strings.HasPrefix(got, "[\n\t{\n\t\t\"name\"") {
		t.Errorf("%q", got)
	}
}

func TestNameThatIsBeingTypedIsNotOfferedAsUndeclared(t *testing.T) {
	doc, offset := at(t, sample.WithSchema(`{"properties": {"da‸": {"type": "string"}}, "required": ["da", "night"]}`))
	if got := labels(assist.Complete(doc, offset, assist.CompletionOptions{})); !slices.Equal(got, []string{"night"}) {
		t.Error(got)
	}
}
