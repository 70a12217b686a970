package server_test

import (
	"runtime"
	"strings"
	"testing"

	"tooldef/internal/testing/fakeeditor"
	"tooldef/internal/testing/must"
)

func TestFindingIsPublishedWhole(t *testing.T) {
	e := start(t, options{})
	e.Open(toolFile, "["+cleanTool+","+cleanTool+"]")
	finding := e.Findings(toolFile)[0]
	equal(t, finding.Get("[source,code,severity]").Raw, `["tooldef","duplicate-name",1]`)
	equal(t, strings.HasPrefix(finding.Get("message").Str, `Tool "get_weather": `), true)
	related := finding.Get("relatedInformation.0.location")
	equal(t, related.Get("uri").Str, e.URI(toolFile))
	equal(t, e.TextIn(toolFile, related.Get("range")), `"get_weather"`)
	equal(t, related.Get("range.start.line").Int(), 1)
}

func TestFindingsArePushedOnceToAnyEditor(t *testing.T) {
	for _, capabilities := range []string{fakeeditor.Bare, fakeeditor.Full} {
		e := start(t, options{Capabilities: capabilities})
		equal(t, e.Capabilities.Get("diagnosticProvider").Exists(), false)
		e.Open(toolFile, closedTool)
		equal(t, len(e.Findings(toolFile)), 1)
		e.Sync()
		equal(t, len(e.Received("textDocument/publishDiagnostics")), 1)
	}
}

func TestColumnsAfterAnEmoji(t *testing.T) {
	oneLine := func(tool string) string { return strings.Join(strings.Fields(tool), " ") }
	for _, encoding := range []string{"utf-8", "utf-16", "utf-32"} {
		e := start(t, options{Capabilities: fakeeditor.Encoding(encoding)})
		equal(t, e.Capabilities.Get("positionEncoding").Str, encoding)
		e.Open(toolFile, oneLine(cleanTool))
		e.Replace(toolFile, "Celsius", "😀 é 日本")
		want := e.Text(toolFile)
		e.Replace(toolFile, "string", "str")
		equal(t, e.TextIn(toolFile, e.Findings(toolFile)[0].Get("range")), `"str"`)
		e.Run(e.Actions(toolFile, `"str"`)[0])
		equal(t, e.Text(toolFile), want)
	}
}

func TestReplacedVersionsAreSkipped(t *testing.T) {
	const id = "file:///a.tools.json"
	input := []string{initialize, didOpen(id, closedTool)}
	for version := 1; version <= 50; version++ {
		input = append(input, didChange(id, version, 0, " "))
	}
	request := frame(`{"jsonrpc":"2.0","id":2,"method":"textDocument/codeAction","params":{"textDocument":{"uri":"` + id + `"}}}`)
	messages, err := converse(t, strings.Join(input, "")+request+didChange(id, 51, 0, " ")+didChange(id, 52, 0, " "))
	must.Succeed(t, err)
	equal(t, len(messages), 4)
	equal(t, messages[1].Get("params.version").Int(), 50)
	equal(t, messages[2].Get("id").Int(), 2)
	equal(t, messages[3].Get("params.version").Int(), 52)
}

func TestClosingAtOnceLeavesNothing(t *testing.T) {
	e := start(t, options{})
	e.Open(toolFile, closedTool)
	shows(t, e, toolFile, closedRule)
	e.Replace(toolFile, "string", "str")
	e.Close(toolFile)
	shows(t, e, toolFile)
}

func TestURIsComeBackAsTheyWereSpelt(t *testing.T) {
	e := start(t, options{})
	for _, id := range []string{
		"file:///c%3A/a.tools.json", "file:///C:/b.tools.json", "file:///my files/c.tools.json", "file:///x/a+b(1)@[2].tools.json",
		"file:///x/é日本.tools.json", "file:///x/%c3%a9.tools.json", "file:/x/short.tools.json", "untitled:Untitled-1",
		"vscode-vfs://github/a.tools.json", "git:/x/a.tools.json?%7B%7D",
	} {
		e.Open(id, mistypedTool)
		shows(t, e, id, typeRule)
		e.Do(id, "{", fixAll)
		equal(t, e.Text(id), cleanTool)
	}
}

func TestFindingsAreCappedWithErrorsFirst(t *testing.T) {
	e := start(t, options{
		Files: files{"tooldef.json": `{"rules": {"too-many-tools": "off", "many-tools": "off", "confusable-names": "off"}}`},
	})
	e.Open(toolFile, strings.TrimSuffix(manyTools(closedTool, 5100), "]")+","+mistypedTool+"]")
	findings := e.Findings(toolFile)
	equal(t, len(findings), 5000)
	equal(t, findings[0].Get("code").Str, typeRule)
	equal(t, findings[4999].Get("message").Str, "102 more findings are not shown. Run tooldef check to see them all.")
}

func TestMemoryStaysFlat(t *testing.T) {
	e := start(t, options{})
	e.Open(toolFile, closedTool)
	heapAfter := func(edits int) int {
		for i := range edits / 2 {
			e.Edit(toolFile, fakeeditor.Change{Text: " "})
			e.Edit(toolFile, fakeeditor.Change{End: 1})
			if i%5 == 0 {
				e.Findings(toolFile)
				e.Forget()
			}
		}
		e.Sync()
		runtime.GC()
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	before := heapAfter(1000)
	if growth := heapAfter(100_000) - before; growth > 256<<10 {
		t.Errorf("the heap grew by %d bytes", growth)
	}
}
