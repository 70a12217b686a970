package jsontree

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"tooldef/internal/text"
)

func TestErrorsNameTheirCause(t *testing.T) {
	for _, c := range []struct{ source, underlined, cause, repaired string }{
		{`[1,]`, `,`, "trailing comma", `[1]`},
		{`[1,,2]`, `,`, "follows no value", `[1,2]`},
		{`[1 2]`, `1`, "comma is missing", `[1, 2]`},
		{"[\r\n  // one\r\n  1]", `// one`, "comments", "[\r\n  1]"},
		{`[1 /* , 2 */]`, `/* , 2 */`, "comments", `[1]`},
		{"[1 # one\n]", `# one`, "comments", "[1\n]"},
		{`['it\'s "a"']`, `'it\'s "a"'`, "single quotes", `["it's \"a\""]`},
		{`{“a”: 1}`, `“a”`, "curly quotes", `{"a": 1}`},
		{`{a: 1}`, `a`, "double quotes", `{"a": 1}`},
		{`{"a" = 1}`, `=`, "colon", `{"a" : 1}`},
		{`{"a" 1}`, `"a"`, "colon is missing", `{"a": 1}`},
		{`[True]`, `True`, "Python", `[true]`},
		{`[None]`, `None`, "Python", `[null]`},
		{`[NaN]`, `NaN`, "Python", ``},
		{`[-Infinity]`, `-Infinity`, "Python", ``},
		{`[01]`, `01`, "not a JSON number", ``},
		{`["\d"]`, `\`, "backslash", `["\\d"]`},
		{"[\"a\tb\"]", "\t", "control character", `["a\tb"]`},
		{"[\"a\r\nb\"]", `"a`, "several lines", `["a\nb"]`},
		{"[\u00a01]", "\u00a0", "U+00A0", `[ 1]`},
		{"{\"a\": 1}\n{\"a\": 2}\n{\"a\": 3}", `{`, "JSON Lines", ``},
		{"```json\n[]\n```", "```json", "Markdown", ``},
		{"[\"caf\xe9\"]", "\xe9", "not UTF-8", ``},
		{"\xff\xfe[\x00]\x00", ``, "UTF-16", ``},
		{"[\x00]\x00", ``, "UTF-16", ``},
		{"[\n<<<<<<< HEAD\n  1,\n=======\n  2,\n>>>>>>> other\n  3\n]", "<<<<<<< HEAD", "merge conflict", ``},
		{"{\n  \"enum: [\n    \"a\",\n    \"b\"\n  ],\n  \"c\": 1\n}", `"enum: [`, "closing quote", ``},
		{"[\n    \"a\": 1,\n    \"b\": 2\n  }\n]", `"a"`, "cannot hold a key", ``},
		{` `, ``, "empty", ``},
		{`{"a": [1, {"b": 2`, `{`, "never closed", ``},
		{`{"a": "say "hi" now", "b": 1}`, `hi`, "escape the quote", ``},
		{strings.Repeat("[", MaxDepth+1), `[`, "256 levels", ``},
		{"[" + strings.Repeat("0,", MaxValues), `0`, "million values", ``},
		{strings.Repeat(" ", MaxSize) + "1", ``, "32 MB", ``},
	} {
		errors := Parse(c.source).Errors
		if len(errors) != 1 {
			t.Errorf("%.40q has the errors %+v, want one", c.source, errors)
			continue
		}
		err, repaired := errors[0], ""
		if err.Repair != nil {
			repaired = text.Apply(c.source, []text.Edit{*err.Repair})
		}
		if underlined := c.source[err.Span.Start:err.Span.End]; underlined != c.underlined || repaired != c.repaired ||
			!strings.Contains(err.Problem+err.Remedy, c.cause) {
			t.Errorf("%.40q: %q on %q, repaired as %q", c.source, err.Problem, underlined, repaired)
		}
	}
}

func TestEqualComparesValues(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{`1`, `1.0`}: true, {`1e2`, `100`}: true, {`-0`, `0.0`}: true, {`0.10`, `1e-1`}: true, {`"\u0061"`, `"a"`}: true,
		{`{"a":1,"b":[2]}`, `{"b": [2], "a": 0, "a": 1}`}: true,
		{`9007199254740993`, `9007199254740992`}:          false, {`1`, `"1"`}: false, {`[1,2]`, `[2,1]`}: false, {`-1`, `1`}: false,
		{`"\ud83d"`, `"\ud83e"`}: false,
	} {
		if got := Equal(Parse(pair[0]).Root(), Parse(pair[1]).Root()); got != want {
			t.Errorf("Equal(%s, %s) = %t", pair[0], pair[1], got)
		}
	}
}

func TestConformanceSuite(t *testing.T) {
	root := os.Getenv("TOOLDEF_CORPUS")
	if root == "" {
		t.Skip("set TOOLDEF_CORPUS to a folder of real tool files to run this test")
	}
	paths, _ := filepath.Glob(filepath.Join(root, "json-valid", "*.json"))
	if len(paths) == 0 {
		t.Fatal("the corpus has no json-valid folder")
	}
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if errors := Parse(string(content)).Errors; err != nil || len(errors) > 0 {
			t.Errorf("%s: %v %+v", path, err, errors)
		}
		checkAgainstOracles(t, string(content))
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		`{"a": [1, -2.5e3, true, null], "b\n\u00e9": {"": "😀\ud83d\ude00"}}`, text.BOM + "[\r\n\t{}\r\n]", "{\n  \"a\": {\n  \"b\n  'c': [1,],\n}}",
		"// a\n[“b”, None /* c", `["a": {"b": 1}, ]]`, "[\"a\n b\"]",
	} {
		f.Add(seed)
	}
	f.Fuzz(checkAgainstOracles)
}

func checkAgainstOracles(t *testing.T, source string) {
	tree := Parse(source)
	whole := text.Span{End: len(source)}
	for _, err := range tree.Errors {
		if !whole.Covers(err.Span) || err.Span.Len() < 0 || err.Node.ID() >= tree.Len() ||
			err.Repair != nil && (!whole.Covers(err.Repair.Span) || err.Repair.Len() < 0) {
			t.Fatalf("an error lies outside the text: %+v", err)
		}
	}
	for node := range tree.Root().Subtree() {
		outer := whole
		if node.Parent().Exists() {
			outer = node.Parent().Span()
		}
		if span := node.FullSpan(); !outer.Covers(span) || node.Span().Len() < 0 || node.KeySpan().End > node.Span().Start ||
			node.Next().Exists() && node.Next().FullSpan().Start < span.End {
			t.Fatalf("node %d has the span %v in %v", node.ID(), span, outer)
		}
		_, _ = node.Key(), node.Canonical()
	}
	body := strings.TrimPrefix(source, text.BOM)
	if len(tree.Errors) == 1 && strings.Contains(tree.Errors[0].Problem, "levels deep") {
		return
	}
	valid := json.Valid([]byte(body)) && utf8.ValidString(body)
	if valid != (len(tree.Errors) == 0) {
		t.Fatalf("encoding/json finds it valid: %t; our errors: %+v", valid, tree.Errors)
	}
	if valid {
		compareWithGJSON(t, tree.Root(), gjson.Parse(body))
	}
}

func compareWithGJSON(t *testing.T, node Node, oracle gjson.Result) {
	if strings.TrimRight(oracle.Raw, " \t\r\n") != node.Raw() || oracle.Str != node.Str() {
		t.Fatalf("we read %q, gjson %q", node.Raw(), oracle.Raw)
	}
	if node.Tree().Root().Resolve(node.Pointer()) != node && len(node.Tree().Duplicates()) == 0 {
		t.Fatalf("the pointer %q leads elsewhere", node.Pointer())
	}
	if !node.IsContainer() {
		return
	}
	child := node.First()
	for key, value := range oracle.All() {
		if key.Str != child.Key() || !child.Exists() {
			t.Fatalf("we read the key %q, gjson %q", child.Key(), key.Str)
		}
		compareWithGJSON(t, child, value)
		child = child.Next()
	}
	if child.Exists() {
		t.Fatalf("we read an extra child %q", child.Raw())
	}
}

func TestIndentedJSONIsOneErrorInJSONLines(t *testing.T) {
	errs := ParseLines("\r\n[\r\n  {\r\n    \"a\": 1\r\n  }\r\n]\r\n").Errors
	if len(errs) != 1 || !strings.Contains(errs[0].Problem, "indented JSON") {
		t.Errorf("got %v", errs)
	}
}
