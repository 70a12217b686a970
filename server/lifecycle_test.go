package server_test

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"go.lsp.dev/jsonrpc2"

	"tooldef/diagnostics"
	"tooldef/diagnostics/rules"
	"tooldef/internal/testing/fakeeditor"
	"tooldef/internal/testing/must"
	"tooldef/internal/tooldoc"
	"tooldef/server"
)

func failsWith(t *testing.T, e *fakeeditor.Editor, code jsonrpc2.Code, method string, params any) {
	t.Helper()
	_, err := e.Call(method, params)
	if coded, ok := errors.AsType[*jsonrpc2.Error](err); !ok || coded.Code != code {
		t.Fatalf("%s gave %v, want the code %d", method, err, code)
	}
}

func TestLifecycleIsEnforced(t *testing.T) {
	e := fakeeditor.Connect(t, server.Serve, options{})
	e.Open(toolFile, closedTool)
	failsWith(t, e, jsonrpc2.ServerNotInitialized, "textDocument/codeAction", e.Document(toolFile))
	equal(t, e.Request("initialize", object{}).Get("serverInfo.name").Str, "tooldef")
	failsWith(t, e, jsonrpc2.InvalidRequest, "initialize", object{})
	e.Notify("initialized", nil)
	e.Notify("initialized", nil)
	shows(t, e, toolFile)
	e.Request("shutdown", nil)
	failsWith(t, e, jsonrpc2.InvalidRequest, "textDocument/codeAction", e.Document(toolFile))
	e.Notify("exit", nil)
	must.Succeed(t, e.Exited())
}

func TestExitWithoutShutdownFails(t *testing.T) {
	e := start(t, options{Capabilities: fakeeditor.Bare})
	e.Notify("exit", nil)
	equal(t, e.Exited() != nil, true)
}

func TestEndOfInputEndsTheServer(t *testing.T) {
	for _, input := range []string{"", initialize, initialize + "Content-Length: 90\r\n\r\n{"} {
		_, err := converse(t, input)
		must.Succeed(t, err)
	}
}

func TestFailedWriteEndsTheServer(t *testing.T) {
	stdin, typing := io.Pipe()
	defer typing.Close()
	gone, stdout := io.Pipe()
	gone.Close()
	err := server.Serve(t.Context(), io.MultiReader(strings.NewReader(initialize), stdin), stdout, io.Discard)
	equal(t, errors.Is(err, io.ErrClosedPipe), true)
}

func TestContextEndsTheServer(t *testing.T) {
	stdin, typing := io.Pipe()
	defer typing.Close()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	must.Succeed(t, server.Serve(ctx, stdin, io.Discard, io.Discard))
}

// TestMain lets the test binary stand in for an editor's process, which lives until its input ends.
func TestMain(m *testing.M) {
	if os.Getenv("TOOLDEF_TEST_IS_EDITOR") != "" {
		_, _ = io.Copy(io.Discard, os.Stdin)
		return
	}
	m.Run()
}

func TestServerEndsWithTheEditorsProcess(t *testing.T) {
	editor := exec.Command(os.Args[0])
	editor.Env = append(os.Environ(), "TOOLDEF_TEST_IS_EDITOR=1")
	stdin, err := editor.StdinPipe()
	must.Succeed(t, err)
	must.Succeed(t, editor.Start())
	e := start(t, options{Initialize: object{"processId": editor.Process.Pid}})
	stdin.Close()
	must.Succeed(t, editor.Wait())
	must.Succeed(t, e.Exited())

	// The same number now names no process, as for an editor outside the server's container.
	e = start(t, options{Initialize: object{"processId": editor.Process.Pid}})
	e.Open(toolFile, closedTool)
	shows(t, e, toolFile, closedRule)
}

func TestMalformedMessagesAreOutlived(t *testing.T) {
	const id = "file:///a.tools.json"
	for name, message := range map[string]string{
		"not JSON":             frame(`{"jsonrpc":`),
		"no version":           frame(`{"id":2,"method":"shutdown"}`),
		"fractional id":        frame(`{"jsonrpc":"2.0","id":1.5,"method":"x"}`),
		"batch":                frame(`[]`),
		"stray reply":          frame(`{"jsonrpc":"2.0","id":77,"result":null}`),
		"stray line":           "hello\r\n",
		"empty body":           frame(""),
		"unknown notification": notification("$/unknown", "{}"),
		"cancellation":         notification("$/cancelRequest", `{"id":1}`),
		"null params":          notification("textDocument/didOpen", "null"),
		"params of a bad type": notification("textDocument/didChange", "[1]"),
		"deep params": notification("workspace/didChangeConfiguration",
			`{"settings":`+strings.Repeat("[", 50000)+strings.Repeat("]", 50000)+"}"),
		"bad URI":              didOpen("file:////srv/x.tools.json", "{"),
		"edit to closed file":  didChange(id, 1, 0, "x"),
		"close of closed file": notification("textDocument/didClose", `{"textDocument":{"uri":"`+id+`"}}`),
	} {
		t.Run(name, func(t *testing.T) {
			messages, err := converse(t, initialize+message+didOpen(id, closedTool))
			must.Succeed(t, err)
			equal(t, messages[len(messages)-1].Get("params.diagnostics.0.code").Str, closedRule)
		})
	}
}

func TestBadJSONGetsAParseError(t *testing.T) {
	messages, _ := converse(t, frame(`{"jsonrpc":`))
	equal(t, messages[0].Get("[id,error.code]").Raw, "[null,-32700]")
}

func TestLostFramingEndsTheServer(t *testing.T) {
	_, err := converse(t, "Content-Length: x\r\n\r\n{}"+strings.Repeat(initialize, 20))
	equal(t, errors.Is(err, jsonrpc2.ErrInvalidHeader), true)
}

func TestEveryRequestIsAnswered(t *testing.T) {
	e := start(t, options{})
	failsWith(t, e, jsonrpc2.MethodNotFound, "unknown/method", nil)
	failsWith(t, e, jsonrpc2.MethodNotFound, "unknown/method", object{})
	failsWith(t, e, jsonrpc2.MethodNotFound, "textDocument/diagnostic", e.Document(toolFile))
	failsWith(t, e, jsonrpc2.InvalidParams, "textDocument/codeAction", object{"range": 1})
	failsWith(t, e, jsonrpc2.InvalidParams, "workspace/executeCommand", object{"command": "tooldef.silence"})
	equal(t, e.Request("textDocument/codeAction", e.Document("closed.tools.json")).Raw, "[]")
	equal(t, len(e.Request("textDocument/formatting", e.Document("closed.tools.json")).Array()), 0)
}

func TestOddCapabilityCostsOnlyItself(t *testing.T) {
	e := start(t, options{Capabilities: `{"workspace": [], "general": {"positionEncodings": ["utf-7", "utf-8"]}}`})
	equal(t, e.Capabilities.Get("positionEncoding").Str, "utf-8")
}

func TestPanicsAreOutlived(t *testing.T) {
	rule := rules.Named("name-style")
	original := *rule
	t.Cleanup(func() { *rule = original })
	rule.Tool = func(p *diagnostics.Pass, tool *tooldoc.Tool) {
		if tool.Name == "in_rule" {
			panic("in a rule")
		}
		p.Report(diagnostics.Finding{
			At:      diagnostics.Value(tool.NameNode),
			Problem: "odd",
			Fixes:   func() []diagnostics.Fix { panic("in a fix") },
		})
	}
	e := start(t, options{})
	e.Open(toolFile, closedTool)
	params := e.Document(toolFile)
	params["range"] = e.Range(toolFile, 0, len(closedTool))
	failsWith(t, e, jsonrpc2.InternalError, "textDocument/codeAction", params)
	equal(t, strings.Contains(e.Log(), "in a fix"), true)
	e.Forget()
	e.Replace(toolFile, "get_weather", "in_rule")
	shows(t, e, toolFile, "internal-error", closedRule)
}

func TestEditorsRepliesAreNeverNeeded(t *testing.T) {
	never := make(chan struct{})
	defer close(never)
	for _, answer := range []func(string, gjson.Result) (any, error){
		func(string, gjson.Result) (any, error) { return nil, nil },
		func(string, gjson.Result) (any, error) { return "nonsense", nil },
		func(string, gjson.Result) (any, error) { return nil, jsonrpc2.ErrInvalidParams },
		func(string, gjson.Result) (any, error) { <-never; return nil, nil },
	} {
		e := start(t, options{Folders: []string{}, Answer: answer})
		e.Await("the requests", func() bool {
			return len(e.Received("workspace/configuration")) > 0 && len(e.Received("client/registerCapability")) > 0
		})
		equal(t, e.Received("workspace/configuration")[0].Raw, `{"items":[{"section":"tooldef"}]}`)
		e.Open(toolFile, closedTool)
		shows(t, e, toolFile, closedRule)
		e.Request("shutdown", nil)
		e.Notify("exit", nil)
		must.Succeed(t, e.Exited())
	}
}

func TestNullParamsCountAsEmpty(t *testing.T) {
	for _, method := range []string{"codeAction/resolve", "textDocument/codeAction", "textDocument/hover", "workspace/symbol"} {
		messages, err := converse(t, initialize+frame(`{"jsonrpc":"2.0","id":2,"method":"`+method+`","params":null}`))
		must.Succeed(t, err)
		equal(t, messages[1].Get("error").Raw, "")
	}
}
