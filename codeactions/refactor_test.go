package codeactions_test

import (
	"strings"
	"testing"

	"tooldef/diagnostics"
	"tooldef/internal/engine"
	"tooldef/internal/shape"
	"tooldef/internal/testing/promises"
	"tooldef/internal/testing/sample"
	"tooldef/internal/tooldoc"
)

func TestRefactorings(t *testing.T) {
	const bounded = `{"type": "object", "properties": {"‸p": {"type": "integer", "minimum": 1}}}`
	for _, c := range []struct{ marked, title, want string }{
		{sample.WithParameter(`{"ty‸pe": "string"}`), `Make "p" required`, sample.WithSchema(`{"type": "object", "properties": {"p": {"type": "string"}}, "required": ["p"]}`)},
		{sample.WithSchema(`{"properties": {"p": {‸"ty"}}, "required": []}`), "required", sample.WithSchema(`{"properties": {"p": {"ty"}}, "required": ["p"]}`)},
		{sample.WithSchema(`{"properties": {"a": {}, "p": {}}, "required": ["a", "‸p"]}`), `Make "p" optional`, sample.WithSchema(`{"properties": {"a": {}, "p": {}}, "required": ["a"]}`)},
		{sample.AsStrict(sample.AsResponses(sample.WithSchema(`{"properties": {"‸p": {"type": "string"}}, "required": ["p"]}`))), "optional", sample.AsStrict(sample.AsResponses(sample.WithSchema(`{"properties": {"p": {"type": ["string", "null"]}}, "required": ["p"]}`)))},
		{sample.WithSchema(`{"properties": {"p": {"‸$ref": "#/$defs/A"}}, "$defs": {"A": {"type": "string"}}}`), "Inline", sample.WithSchema(`{"properties": {"p": {"type": "string"}}}`)},
		{sample.WithSchema(bounded), "strict", sample.WithSchema(`{"type": "object", "properties": {"p": {"type": "integer", "description": "Minimum: 1."}}, "additionalProperties": false}, "strict": true`)},
		{sample.AsResponses(sample.WithSchema(bounded)), "strict", sample.AsResponses(sample.WithSchema(`{"type": "object", "properties": {"p": {"type": ["integer", "null"], "minimum": 1}}, "required": ["p"], "additionalProperties": false}, "strict": true`))},
		{`[{"name": "‸a.b", "input_schema": {"type": "object"}}, {"name": "c", "strict": true, "input_schema": {"type": "object"}}]`, "strict",
			`[{"name": "a.b", "input_schema": {"type": "object", "additionalProperties": false}, "strict": true}, {"name": "c", "strict": true, "input_schema": {"type": "object"}}]`},
		{`[{"name": "‸t", "input_schema": {"type": "object"}}]`, "to MCP", `[{"name": "t", "inputSchema": {"type": "object"}}]`},
		{`{"model": "m", "tools": [{"name": "‸t", "input_schema": {}}, {"toolSpec": {"name": "u", "inputSchema": {"json": {"type": "object"}}}}]}`, "to Anthropic",
			`{"model": "m", "tools": [{"name": "t", "input_schema": {}}, {"name": "u", "input_schema": {"type": "object"}}]}`},
	} {
		a, offset := at(t, c.marked)
		if got, _, err := refactor(a, offset, c.title); got != c.want || err != nil {
			t.Errorf("%s: %v\ngot  %s\nwant %s", c.title, err, got, c.want)
		}
	}
}

func TestMakeRequiredRemovesNullInAStrictTool(t *testing.T) {
	tool := func(value string) string {
		return sample.AsStrict(sample.AsResponses(sample.WithSchema(`{"type": "object", "properties": {"‸p": ` + value + `}, "required": ["p"], "additionalProperties": false}`)))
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
		a, offset := at(t, tool(before))
		if got, _, err := refactor(a, offset, `"p" required`); err != nil || got != strings.Replace(tool(after), caret, "", 1) {
			t.Errorf("%s: %v\n%s", before, err, got)
		}
	}
}

func TestMakeStrictSaysWhyItCannot(t *testing.T) {
	const closed = `{"name": "s", "strict": true, "input_schema": {"type": "object", "additionalProperties": false}}, `
	for marked, reason := range map[string]string{
		sample.WithSchema(`{‸"type": "object", "properties": {"p": {"$ref": "#/$defs/A"}}, "$defs": {"A": {"items": {"$ref": "#/$defs/A"}}}}`): "recursive",
		sample.WithParameter(`{‸"type": "object"}`):           "List its properties",
		sample.WithParameter(`{‸"type": }`):                   "syntax errors",
		`{"name": "‸t"}`:                                      "no usable schema",
		`[{"name": "‸t"}, {"name": "u", "input_schema": {}}]`: "no usable schema. Tool",
		sample.AsResponses(`[{"name": "t"‸}]`):                "Add one",
		sample.WithParameter(`{‸"type": "object", "properties": {"k": {"type": "string"}}, "additionalProperties": {"type": "string", "description": "Labels."}}`): "not closed",
		sample.WithSchema(`"‸{}"`):                      "no usable schema. Tool",
		sample.WithSchema(`{"‸x": {"type": "string"}}`): "no usable schema. Tool",
		`[{"name": "‸t", "input_schema": {"type": "object"}}, ` + strings.TrimSuffix(strings.Repeat(closed, 20), ", ") + `]`: "21 strict tools",
	} {
		a, offset := at(t, marked)
		if got, _, err := refactor(a, offset, "strict"); err == nil || !strings.Contains(err.Error(), reason) || got != a.Source() {
			t.Errorf("got %v, want %s", err, reason)
		}
	}
}

func TestMakeStrictIsOfferedOnlyWhereThereIsAStrictMode(t *testing.T) {
	for _, marked := range []string{`{"functionDeclarations": [{"name": "‸t", "parameters": {"type": "OBJECT"}}]}`, `{"name": "‸t", "inputSchema": {}}`, sample.AsStrict(sample.WithParameter(`{‸}`))} {
		a, offset := at(t, marked)
		if _, offered, _ := refactor(a, offset, " strict"); offered {
			t.Error(marked)
		}
	}
}

// TestMakeStrictOnTheCorpus takes each tool alone, in the shape of each provider with a strict mode.
func TestMakeStrictOnTheCorpus(t *testing.T) {
	made, reasons := map[*shape.Shape]int{}, map[string]int{}
	for name, source := range promises.Corpus(t, "files/*/*", "recorded/*/accepted/*") {
		for _, tool := range analyze(source).Documents[0].Tools {
			for _, to := range []*shape.Shape{shape.Anthropic, shape.OpenAI} {
				alone, err := engine.Convert(tool.Entry.Raw(), tooldoc.Options{}, to)
				if err != nil {
					continue
				}
				a := analyze(alone.Text)
				doc := a.Documents[0]
				if len(doc.Tools) != 1 || doc.Shape != to || hasError(alone.Text) != nil {
					continue
				}
				after, offered, err := refactor(a, doc.Tools[0].NameNode.Span().Start, `" strict`)
				switch {
				case !offered, err != nil && doc.Tools[0].Root() == nil:
				case err != nil:
					_, reason, _ := strings.Cut(err.Error(), `": `)
					reason, _, _ = strings.Cut(reason, ", so ")
					if reason == "" {
						t.Errorf("%s, %s: %v", name, tool.Name, err)
					}
					reasons[to.Name+": "+reason]++
				case hasError(after) != nil || !analyze(after).Documents[0].Tools[0].Strict:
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
		converted, err := engine.Convert(source, tooldoc.Options{}, shape.OpenAI)
		if err != nil {
			b.Fatal(err)
		}
		a := analyze(converted.Text)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, offered, _ := refactor(a, a.Documents[0].Tools[0].NameNode.Span().Start, `" strict`); !offered {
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
