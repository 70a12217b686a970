package assist_test

import (
	"strings"
	"testing"

	"tooldef/diagnostics"
	"tooldef/diagnostics/rules"
	"tooldef/internal/assist"
	"tooldef/internal/convert"
	"tooldef/internal/shape"
	"tooldef/internal/testing/promises"
	"tooldef/internal/testing/sample"
	"tooldef/internal/text"
	"tooldef/internal/tooldoc"
)

// refactor applies the refactoring whose title holds a text. It reports false if none is offered.
func refactor(doc *tooldoc.Document, offset int, title string) (after string, offered bool, err error) {
	for _, refactoring := range assist.Refactorings(doc, offset) {
		if strings.Contains(refactoring.Title, title) {
			change, err := refactoring.Apply(analyze)
			return text.Apply(doc.Tree.Source, change.Edits), true, err
		}
	}
	return "", false, nil
}

func TestRefactorings(t *testing.T) {
	const bounded = `{"type": "object", "properties": {"‸p": {"type": "integer", "minimum": 1}}}`
	for _, c := range []struct{ marked, title, want string }{
		{param(`{"ty‸pe": "string"}`), `Make "p" required`, schema(`{"type": "object", "properties": {"p": {"type": "string"}}, "required": ["p"]}`)},
		{schema(`{"properties": {"p": {‸"ty"}}, "required": []}`), "required", schema(`{"properties": {"p": {"ty"}}, "required": ["p"]}`)},
		{schema(`{"properties": {"a": {}, "p": {}}, "required": ["a", "‸p"]}`), `Make "p" optional`, schema(`{"properties": {"a": {}, "p": {}}, "required": ["a"]}`)},
		{strict(responses(schema(`{"properties": {"‸p": {"type": "string"}}, "required": ["p"]}`))), "optional", strict(responses(schema(`{"properties": {"p": {"type": ["string", "null"]}}, "required": ["p"]}`)))},
		{schema(`{"properties": {"p": {"‸$ref": "#/$defs/A"}}, "$defs": {"A": {"type": "string"}}}`), "Inline", schema(`{"properties": {"p": {"type": "string"}}}`)},
		{schema(bounded), "strict", schema(`{"type": "object", "properties": {"p": {"type": "integer", "description": "Minimum: 1."}}, "additionalProperties": false}, "strict": true`)},
		{responses(schema(bounded)), "strict", responses(schema(`{"type": "object", "properties": {"p": {"type": ["integer", "null"], "minimum": 1}}, "required": ["p"], "additionalProperties": false}, "strict": true`))},
		{`[{"name": "‸a.b", "input_schema": {"type": "object"}}, {"name": "c", "strict": true, "input_schema": {"type": "object"}}]`, "strict",
			`[{"name": "a.b", "input_schema": {"type": "object", "additionalProperties": false}, "strict": true}, {"name": "c", "strict": true, "input_schema": {"type": "object"}}]`},
		{`[{"name": "‸t", "input_schema": {"type": "object"}}]`, "to MCP", `[{"name": "t", "inputSchema": {"type": "object"}}]`},
		{`{"model": "m", "tools": [{"name": "‸t", "input_schema": {}}, {"toolSpec": {"name": "u", "inputSchema": {"json": {"type": "object"}}}}]}`, "to Anthropic",
			`{"model": "m", "tools": [{"name": "t", "input_schema": {}}, {"name": "u", "input_schema": {"type": "object"}}]}`},
	} {
		doc, offset := at(t, c.marked)
		if got, _, err := refactor(doc, offset, c.title); got != c.want || err != nil {
			t.Errorf("%s: %v\ngot  %s\nwant %s", c.title, err, got, c.want)
		}
	}
}

func TestMakeRequiredRemovesNullInAStrictTool(t *testing.T) {
	tool := func(value string) string {
		return strict(responses(schema(`{"type": "object", "properties": {"‸p": ` + value + `}, "required": ["p"], "additionalProperties": false}`)))
	}
	for before, after := range map[string]string{
		`{"type": ["string", "null"], "default": null}`:                         `{"type": "string"}`,
		`{"type": ["string", "null", "number"]}`:                                `{"type": ["string", "number"]}`,
		`{"type": ["string", "null"], "enum": ["a", null]}`:                     `{"type": "string", "enum": ["a"]}`,
		`{"enum": ["a", null]}`:                                                 `{"enum": ["a"]}`,
		`{"anyOf": [{"type": "string"}, {"type": "null"}], "title": "T"}`:       `{"type": "string", "title": "T"}`,
		`{"anyOf": [{"$ref": "#"}, {"type": "null"}], "title": "T"}`:            `{"anyOf": [{"$ref": "#"}], "title": "T"}`,
		`{"anyOf": [{"type": "string"}, {"type": "null"}, {"type": "number"}]}`: `{"anyOf": [{"type": "string"}, {"type": "number"}]}`,
	} {
		doc, offset := at(t, tool(before))
		if got, _, err := refactor(doc, offset, `"p" required`); err != nil || got != strings.Replace(tool(after), caret, "", 1) {
			t.Errorf("%s: %v\n%s", before, err, got)
		}
	}
}

func TestMakeStrictSaysWhyItCannot(t *testing.T) {
	const closed = `{"name": "s", "strict": true, "input_schema": {"type": "object", "additionalProperties": false}}, `
	for marked, reason := range map[string]string{
		schema(`{‸"type": "object", "properties": {"p": {"$ref": "#/$defs/A"}}, "$defs": {"A": {"items": {"$ref": "#/$defs/A"}}}}`): "recursive",
		param(`{‸"type": "object"}`):                          "List its properties",
		param(`{‸"type": }`):                                  "syntax errors",
		`{"name": "‸t"}`:                                      "no usable schema",
		`[{"name": "‸t"}, {"name": "u", "input_schema": {}}]`: "no usable schema. Tool",
		responses(`[{"name": "t"‸}]`):                         "Add one",
		param(`{‸"type": "object", "properties": {"k": {"type": "string"}}, "additionalProperties": {"type": "string", "description": "Labels."}}`): "not closed",
		schema(`"‸{}"`):                      "no usable schema. Tool",
		schema(`{"‸x": {"type": "string"}}`): "no usable schema. Tool",
		`[{"name": "‸t", "input_schema": {"type": "object"}}, ` + strings.TrimSuffix(strings.Repeat(closed, 20), ", ") + `]`: "21 strict tools",
	} {
		doc, offset := at(t, marked)
		if got, _, err := refactor(doc, offset, "strict"); err == nil || !strings.Contains(err.Error(), reason) || got != doc.Tree.Source {
			t.Errorf("got %v, want %s", err, reason)
		}
	}
}

func TestMakeStrictIsOfferedOnlyWhereThereIsAStrictMode(t *testing.T) {
	for _, marked := range []string{gemini(param(`{‸}`)), `{"name": "‸t", "inputSchema": {}}`, strict(param(`{‸}`))} {
		doc, offset := at(t, marked)
		if _, offered, _ := refactor(doc, offset, " strict"); offered {
			t.Error(marked)
		}
	}
}

// TestMakeStrictOnTheCorpus takes each tool alone, in the shape of each provider with a strict mode.
func TestMakeStrictOnTheCorpus(t *testing.T) {
	made, reasons := map[*shape.Shape]int{}, map[string]int{}
	for name, source := range promises.Corpus(t, "files/*/*", "recorded/*/accepted/*") {
		for _, tool := range read(source).Tools {
			for _, to := range []*shape.Shape{shape.Anthropic, shape.OpenAI} {
				alone, err := convert.File(read(tool.Entry.Raw()), to, rules.All())
				if err != nil {
					continue
				}
				doc := read(alone.Text)
				if len(doc.Tools) != 1 || doc.Shape != to || hasError(alone.Text) != nil {
					continue
				}
				after, offered, err := refactor(doc, doc.Tools[0].NameNode.Span().Start, `" strict`)
				switch {
				case !offered, err != nil && doc.Tools[0].Root() == nil:
				case err != nil:
					_, reason, _ := strings.Cut(err.Error(), `": `)
					reason, _, _ = strings.Cut(reason, ", so ")
					if reason == "" {
						t.Errorf("%s, %s: %v", name, tool.Name, err)
					}
					reasons[to.Name+": "+reason]++
				case hasError(after) != nil || !read(after).Tools[0].Strict:
					t.Errorf("%s, %s is not strict and free of errors:\n%s", name, tool.Name, after)
				default:
					made[to]++
				}
			}
		}
	}
	for reason, count := range reasons {
		t.Log(count, reason)
	}
	t.Log(made)
	if len(made) != 2 {
		t.Error("no tool was made strict")
	}
}

func BenchmarkMakeStrict(b *testing.B) {
	for name, source := range map[string]string{"large": sample.Large(sample.Seed), "parameters": sample.ManyParameters(sample.Seed, 10_000)} {
		converted, err := convert.File(read(source), shape.OpenAI, rules.All())
		if err != nil {
			b.Fatal(err)
		}
		doc := read(converted.Text)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, offered, _ := refactor(doc, doc.Tools[0].NameNode.Span().Start, `" strict`); !offered {
					b.Fatal("not offered")
				}
			}
		})
	}
}

func hasError(source string) *diagnostics.Diagnostic {
	for _, d := range analyze(source).Diagnostics {
		if d.Severity == diagnostics.Error {
			return d
		}
	}
	return nil
}
