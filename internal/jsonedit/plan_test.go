package jsonedit

import (
	"strings"
	"testing"

	"tooldef/internal/jsontree"
	"tooldef/internal/text"
)

func TestEditsOwnCommasAndIndentation(t *testing.T) {
	const lines = "{\n\t\"a\": 1.50,\n\t\"b\": {\n\t\t\"c\": [1, 2]\n\t},\n\t\"d\": { \"e\": \"\\u00e9\" },\n\t\"f\": {}\n}"
	nested := Object(Strings("x").Named("list")).Named("new")
	type change func(p *Plan, root jsontree.Node)
	removing := func(pointers ...string) change {
		return func(p *Plan, root jsontree.Node) {
			for _, pointer := range pointers {
				p.Remove(root.Resolve(pointer))
			}
		}
	}
	for name, c := range map[string]struct {
		source string
		change change
		want   string
	}{
		"first":            {`{"a": 1, "b": 2, "c": 3}`, removing("/a"), `{"b": 2, "c": 3}`},
		"middle":           {`{"a": 1, "b": 2, "c": 3}`, removing("/b"), `{"a": 1, "c": 3}`},
		"last two":         {`{"a": 1, "b": 2, "c": 3}`, removing("/c", "/b"), `{"a": 1}`},
		"all":              {"[\n  1,\n  2,\n]", removing("/0", "/1"), `[]`},
		"inside a removed": {`{"a": {"b": 1}, "c": 2}`, removing("/a/b", "/a"), `{"c": 2}`},
		"minified":         {`{"a":1}`, func(p *Plan, root jsontree.Node) { p.Prepend(root, nested) }, `{"new":{"list":["x"]},"a":1}`},
		"in place of": {`{"a": 1, "b": 2}`, func(p *Plan, root jsontree.Node) {
			p.InsertAfter(root.Get("a"), Raw("0").Named("x"))
			p.Remove(root.Get("a"))
			p.Rename(root.Get("b"), `"`)
		}, `{"x": 0, "\"": 2}`},
		"append": {lines, func(p *Plan, root jsontree.Node) { p.Append(root.Get("b"), nested) },
			strings.Replace(lines, "2]", "2],\n\t\t\"new\": {\n\t\t\t\"list\": [\"x\"]\n\t\t}", 1)},
		"fill": {lines, func(p *Plan, root jsontree.Node) { p.Append(root.Get("f"), Copy(root.Get("a"))) },
			strings.Replace(lines, "{}", "{\n\t\t\"a\": 1.50\n\t}", 1)},
		"one line stays": {lines, func(p *Plan, root jsontree.Node) { p.Append(root.Get("d"), nested) },
			strings.Replace(lines, `e9"`, `e9", "new": { "list": ["x"] }`, 1)},
		"unfold": {lines, func(p *Plan, root jsontree.Node) { p.Append(root.Get("d"), Copy(root.Get("b"))) },
			strings.Replace(lines, `{ "e": "\u00e9" }`, "{\n\t\t\"e\": \"\\u00e9\",\n\t\t\"b\": {\n\t\t\t\"c\": [1, 2]\n\t\t}\n\t}", 1)},
	} {
		for _, newline := range []string{"\n", "\r\n"} {
			source, want := strings.ReplaceAll(c.source, "\n", newline), strings.ReplaceAll(c.want, "\n", newline)
			var plan Plan
			c.change(&plan, jsontree.Parse(source).Root())
			if got := text.Apply(source, plan.Edits()); got != want {
				t.Errorf("%s: got %q, want %q", name, got, want)
			}
		}
	}
}

func TestBatchRefusesPlansThatCollide(t *testing.T) {
	tree := jsontree.Parse(`{"a": {"b": 1}, "c": 2}`)
	root := tree.Root()
	a, b, c := root.Get("a"), root.Resolve("/a/b"), root.Get("c")
	for name, test := range map[string]struct {
		first, second func(*Plan)
		want          bool
	}{
		"neighbours":       {func(p *Plan) { p.Remove(a) }, func(p *Plan) { p.Remove(c) }, true},
		"inside a renamed": {func(p *Plan) { p.Rename(a, "x") }, func(p *Plan) { p.Remove(b) }, true},
		"inside a removed": {func(p *Plan) { p.Remove(a) }, func(p *Plan) { p.Replace(b, Raw("0")) }, false},
		"inside a held":    {func(p *Plan) { p.Hold(a) }, func(p *Plan) { p.Remove(b) }, false},
		"the same new key": {func(p *Plan) { p.Rename(a, "x") }, func(p *Plan) { p.Set(root, "x", Raw("0")) }, false},
	} {
		for _, order := range [][2]func(*Plan){{test.first, test.second}, {test.second, test.first}} {
			var first, second Plan
			order[0](&first)
			order[1](&second)
			if batch := NewBatch(tree); !batch.Add(&first) || batch.Add(&second) != test.want {
				t.Errorf("%s: want the second plan taken: %t", name, test.want)
			}
		}
	}
}
