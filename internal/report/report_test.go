package report

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"tooldef/diagnostics"
	"tooldef/internal/config"
	"tooldef/internal/engine"
	"tooldef/internal/fix"
	"tooldef/internal/testing/sample"
	"tooldef/internal/text"
)

func render(t *testing.T, format Format, files ...File) string {
	t.Helper()
	return renderWith(t, Options{Format: format}, files...)
}

func renderWith(t *testing.T, options Options, files ...File) string {
	t.Helper()
	var out strings.Builder
	r := New(&out, options)
	for _, file := range files {
		r.Add(file)
	}
	if err := r.Close(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func checked(name, source string) File {
	return File{
		Name:        name,
		Source:      source,
		Diagnostics: engine.Analyze(source, config.Settings{}).Diagnostics,
		OnFix:       &fix.Selection{},
	}
}

// marked is a file with one finding, on the text between « and ».
func marked(name, source string) File {
	before, rest, _ := strings.Cut(source, "«")
	inside, after, _ := strings.Cut(rest, "»")
	return File{Name: name, Source: before + inside + after, Diagnostics: []*diagnostics.Diagnostic{{
		Rule: &diagnostics.Rule{Name: "r"}, Severity: diagnostics.Hint,
		Finding: diagnostics.Finding{Problem: "100%", At: diagnostics.Anchor{Span: text.Span{Start: len(before), End: len(before + inside)}}},
	}}}
}

func TestFrames(t *testing.T) {
	many := func(s string, count int) string { return strings.Repeat(s, count) }
	for _, c := range []struct{ source, place, line, marks string }{
		{"{\r\n\t\t\"a\":\t«1»,\r\n}", "2:8", `"a": 1,`, "     ^"},
		{text.BOM + "[«x»]", "1:2", "[x]", " ^"},
		{"[天😀e\u0301, «気»]", "1:8", "[天😀e\u0301, 気]", "        ^^"},
		{"[\"\x1b\", «x»]", "1:7", `["\x1b", x]`, "         ^"},
		{"[«/* a\nb */»]", "1:2", "[/* a", " ^^^^"},
		{"[1«»", "1:3", "[1", "  ^"},
		{"«»", "1:1", "", "^"},
		{"#«#»[a]", "1:2", `\u0023\u0023[a]`, "      ^^^^^^"},
		{many("天", 9999) + "«x»" + many("天", 9999), "1:10000", "…" + many("天", 16) + "x" + many("天", 29) + "…", many(" ", 33) + "^"},
		{"«" + many("a", 9999) + "»b", "1:1", many("a", 48) + "…", many("^", 49)},
	} {
		line, _, _ := strings.Cut(c.place, ":")
		want := "hint[r]: 100%.\n --> f:" + c.place + "\n" + line + " | " + c.line + "\n  | " + c.marks + "\n\n"
		if got := render(t, Full, marked("f", c.source)); got != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	}
}

func TestRelatedPlace(t *testing.T) {
	file := marked("f", "a"+strings.Repeat("\n", 10)+"«b»")
	file.Diagnostics[0].Related = &diagnostics.Related{Span: text.Span{End: 1}, Message: "Here"}
	if got, want := render(t, Full, file), "11 | b\n   | ^\n 1 | a\n   | - Here\n\n"; !strings.HasSuffix(got, want) {
		t.Errorf("got\n%s", got)
	}
	if got := render(t, JSON, file); !strings.Contains(got, `"related": {"line": 1, "column": 1, "endLine": 1, "endColumn": 2, "message": "Here"}`) {
		t.Errorf("got\n%s", got)
	}
}

func TestGitHub(t *testing.T) {
	got := render(t, GitHub, marked("a,b:%.json", "😀«x»"), marked("c", "«\n»"))
	want := "::notice file=a%2Cb%3A%25.json,line=1,endLine=1,col=2,endColumn=3,title=tooldef (r)::a,b:%25.json:1:2: 100%25.\n" +
		"::notice file=c,line=1,endLine=2,title=tooldef (r)::c:1:1: 100%25.\n"
	if got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestJSONKeepsValuesThatItEscapes(t *testing.T) {
	const name = "\x1b\u009b\u202e##[a]\"\\"
	var findings []struct{ File string }
	if err := json.Unmarshal([]byte(render(t, JSON, marked(name, "«x»"), marked("\xff", "«x»"))), &findings); err != nil {
		t.Fatal(err)
	}
	if len(findings) != 2 || findings[0].File != name || findings[1].File != "\ufffd" {
		t.Errorf("got %q", findings)
	}
}

func TestOnlyFormatsThatShowFixesBuildThem(t *testing.T) {
	for _, format := range Formats {
		file, builds := marked("f", "«x»"), 0
		file.OnFix = &fix.Selection{}
		file.Diagnostics[0].Fixes = func() []diagnostics.Fix { builds++; return nil }
		render(t, format, file)
		if builds != map[Format]int{Full: 1, SARIF: 1}[format] {
			t.Errorf("%s builds fixes %d times", format, builds)
		}
	}
}

type sarifRegion struct{ StartLine, StartColumn, EndLine, EndColumn int }

type sarifRun struct {
	Tool struct {
		Driver struct{ Rules []struct{ ID string } }
	}
	Results []struct {
		RuleID    string
		RuleIndex int
		Fixes     []struct {
			ArtifactChanges []struct {
				ArtifactLocation struct{ URI string }
				Replacements     []struct {
					DeletedRegion   sarifRegion
					InsertedContent struct{ Text string }
				}
			}
		}
	}
}

func TestSARIFFixesGiveTheSameBytes(t *testing.T) {
	file := checked("a:é #.json", text.BOM+strings.NewReplacer("\n", "\r\n", `"name": "`, `"name": "😀`).Replace(sample.Small(sample.Seed)))
	var log struct{ Runs []sarifRun }
	if err := json.Unmarshal([]byte(render(t, SARIF, file)), &log); err != nil {
		t.Fatal(err)
	}
	run, index, fixes := log.Runs[0], text.NewFileIndex(file.Source, text.UTF32), 0
	offset := func(line, column int) int { return index.Offset(text.Position{Line: line - 1, Column: column - 1}) }
	for i, result := range run.Results {
		if run.Tool.Driver.Rules[result.RuleIndex].ID != result.RuleID {
			t.Errorf("result %d points at another rule", i)
		}
		for _, fix := range result.Fixes {
			fixes++
			change := fix.ArtifactChanges[0]
			var edits []text.Edit
			for _, r := range change.Replacements {
				at := r.DeletedRegion
				edits = append(edits, text.Edit{
					Span:    text.Span{Start: offset(at.StartLine, at.StartColumn), End: offset(at.EndLine, at.EndColumn)},
					NewText: r.InsertedContent.Text,
				})
			}
			if text.Apply(file.Source, edits) != text.Apply(file.Source, file.Diagnostics[i].AllFixes()[0].Edits()) {
				t.Errorf("the fix of result %d gives other bytes", i)
			}
			if uri, err := url.Parse(change.ArtifactLocation.URI); err != nil || uri.Path != "./"+file.Name {
				t.Errorf("the URI is %s", change.ArtifactLocation.URI)
			}
		}
	}
	if fixes == 0 {
		t.Error("no result has a fix")
	}
}

func TestSARIFMakesNoLink(t *testing.T) {
	file := marked("f", "«x»")
	file.Diagnostics[0].Problem = "[a](b)"
	if got := render(t, SARIF, file); !strings.Contains(got, `"\\[a\\](b)."`) {
		t.Errorf("got %s", got)
	}
}

func TestSARIFMeetsItsSchema(t *testing.T) {
	path := os.Getenv("TOOLDEF_SARIF_SCHEMA")
	if path == "" {
		t.Skip("set TOOLDEF_SARIF_SCHEMA to the SARIF 2.1.0 schema, such as lib/schemas/*.json in npm's @microsoft/jest-sarif")
	}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, files := range [][]File{nil, {checked("é x.json", sample.Large(sample.Seed)), checked("/a/<b>", `{"a": 1, "a": 2,}`), checked("empty", "")}} {
		log, err := jsonschema.UnmarshalJSON(strings.NewReader(render(t, SARIF, files...)))
		if err == nil {
			err = schema.Validate(log)
		}
		if err != nil {
			t.Error(err)
		}
	}
}

func TestSARIFDoublesBraces(t *testing.T) {
	file := marked("f", "«x»")
	file.Diagnostics[0].Problem = "{0}"
	if got := render(t, SARIF, file); !strings.Contains(got, `"{{0}}."`) {
		t.Errorf("got %s", got)
	}
}

func TestSARIFGrowsInLineWithReferencesToOneDefinition(t *testing.T) {
	size := func(count int) int {
		var parameters []string
		for i := range count {
			parameters = append(parameters, fmt.Sprintf(`"p%d": {"$ref": "#/$defs/d"}`, i))
		}
		got := render(t, SARIF, checked("a.tools.json", `{"name": "a", "input_schema": {"type": "object", "properties": {`+
			strings.Join(parameters, ",")+`}, "$defs": {"d": {"type": "string", "description": "A word."}}}}`))
		if strings.Count(got, `"ruleId": "portable-ref"`) < count || !strings.Contains(got, `"fixes"`) {
			t.Fatal("a result is missing, or every fix")
		}
		return len(got)
	}
	if small, large := size(60), size(600); large > 12*small {
		t.Errorf("ten times the input takes %d bytes in place of %d", large, small)
	}
}
