// Package fakeserver is an MCP server for tests, which can misbehave in the ways that real ones do.
package fakeserver

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/tidwall/gjson"
)

// Name is the command under which a test's binary must call Main.
const Name = "fakeserver"

// Main serves on standard input and output. The first argument names a behaviour, and the rest are the tools, as JSON.
// The behaviours are those in this function and in reply; "sound" does nothing wrong.
func Main() {
	behaviour, tools := os.Args[1], os.Args[2:]
	switch behaviour {
	case "banner":
		fmt.Print("Listening\r\n{\"level\": \"info\"}\n\n")
	case "answers-without-id":
		fmt.Println(`{"jsonrpc": "2.0", "id": null, "error": {"code": -32601, "message": "no such method"}}`)
		fmt.Println(`{"jsonrpc": "2.0", "result": {}}`)
	case "long-crash":
		for i := range 30 {
			fmt.Fprintf(os.Stderr, "step %d\n    at frame %d\n", i, i)
		}
		os.Exit(3)
	case "hundred":
		for i := range 100 {
			tools = append(tools, fmt.Sprintf(`{"name": "tool_%d", "inputSchema": {"type": "object"}}`, i))
		}
	case "crash":
		fmt.Fprint(os.Stderr, strings.Repeat("starting\n", 10_000), "bad key ", os.Getenv("KEY"), "\n")
		os.Exit(3)
	case "flood":
		repeat(os.Stdout, "y\n")
	case "flood-one-line":
		repeat(os.Stdout, "y")
	case "flood-stderr":
		repeat(os.Stderr, "y\n")
	case "flood-notifications":
		repeat(os.Stdout, `{"jsonrpc": "2.0", "method": "notifications/tools/list_changed"}`+"\n")
	case "stubborn", "stubborn-and-silent":
		outstay()
		defer time.Sleep(time.Minute)
	case "child":
		signal.Ignore(syscall.SIGTERM)
		time.Sleep(time.Minute)
	}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		if message := reply(behaviour, tools, gjson.Parse(lines.Text())); message != "" {
			fmt.Println(message)
			if behaviour == "hasty" && strings.Contains(message, `"tools": [`) {
				return
			}
		}
	}
}

func repeat(out io.Writer, text string) {
	block := []byte(strings.Repeat(text, 4096))
	for {
		if _, err := out.Write(block); err != nil {
			os.Exit(1)
		}
	}
}

// outstay ignores the request to end, starts a child that does too, and writes both IDs to the file named by PIDS.
func outstay() {
	signal.Ignore(syscall.SIGTERM)
	child := exec.Command(Name, "child")
	child.Stdout, child.Stderr = os.Stdout, os.Stderr
	if err := child.Start(); err != nil {
		panic(err)
	}
	if err := os.WriteFile(os.Getenv("PIDS"), fmt.Appendln(nil, os.Getpid(), child.Process.Pid), 0o600); err != nil {
		panic(err)
	}
}

// Handler serves over Streamable HTTP.
func Handler(behaviour string, tools ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		message := reply(behaviour, tools, gjson.ParseBytes(body))
		if message == "" {
			w.WriteHeader(http.StatusAccepted)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, message)
	}
}

// reply answers a request, with one tool a page. It panics on any method that a listing has no use for.
func reply(behaviour string, tools []string, request gjson.Result) string {
	id, method := request.Get("id"), request.Get("method").Str
	if !id.Exists() || strings.HasSuffix(behaviour, "silent") {
		return ""
	}
	isCurrent := behaviour == "current-only"
	outcome := `"error": {"code": -32601, "message": "no such method"}`
	switch {
	case method == "initialize" && isCurrent, method == "tools/list" && behaviour == "no-tools":
	case method == "initialize":
		outcome = `"result": {"protocolVersion": "2024-11-05", "capabilities": {}, "serverInfo": {"name": "fake", "version": "1"}}`
	case method == "server/discover" && isCurrent:
		outcome = `"result": {"resultType": "complete", "supportedVersions": ["2026-07-28"], "capabilities": {"tools": {}}}`
	case method == "tools/list":
		outcome = page(behaviour, tools, int(request.Get("params.cursor").Int()))
	default:
		panic("unexpected method " + method)
	}
	return `{"jsonrpc": "2.0", "id": ` + id.Raw + ", " + outcome + "}"
}

func page(behaviour string, tools []string, index int) string {
	next := `, "nextCursor": "` + strconv.Itoa(index+1) + `"`
	switch behaviour {
	case "endless":
		return `"result": {"tools": []` + next + "}"
	case "circular":
		return `"result": {"tools": [], "nextCursor": "1"}`
	case "no-list":
		return `"result": {}`
	case "refusing":
		return `"error": {"code": -32603, "message": "bad key ` + os.Getenv("KEY") + `"}`
	}
	if index+1 >= len(tools) {
		next = ""
	}
	return `"result": {"tools": [` + strings.Join(tools[index:min(index+1, len(tools))], "") + "]" + next + "}"
}
