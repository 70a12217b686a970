package mcpclient

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"

	"tooldef/internal/testing/fakeserver"
)

// patience is a timeout that no test should reach.
const patience = time.Minute

func TestMain(m *testing.M) {
	os.Setenv("GORACE", "atexit_sleep_ms=0")
	testscript.Main(m, map[string]func(){
		fakeserver.Name: fakeserver.Main,
		"sdkserver":     func() { _ = sdkServer().Run(context.Background(), &mcp.StdioTransport{}) },
	})
}

// sdkServer has the tools a, b and c, two to a page.
func sdkServer() *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "official"}, &mcp.ServerOptions{PageSize: 2})
	for _, name := range []string{"a", "b", "c"} {
		server.AddTool(&mcp.Tool{Name: name, InputSchema: map[string]any{"type": "object"}}, nil)
	}
	return server
}

func fake(behaviour string, tools ...string) Server {
	return Server{Command: slices.Concat([]string{fakeserver.Name, behaviour}, tools)}
}

func mustList(t *testing.T, server Server) *Listing {
	t.Helper()
	listing, err := List(t.Context(), server, patience)
	if err != nil {
		t.Fatalf("%#v", err)
	}
	return listing
}

// mustFail returns all that the user is told.
func mustFail(t *testing.T, server Server, timeout time.Duration, reason string) string {
	t.Helper()
	_, err := List(t.Context(), server, timeout)
	failure, ok := errors.AsType[*Error](err)
	if !ok || !strings.Contains(failure.Reason, reason) {
		t.Fatalf("got %v, want %q", err, reason)
	}
	return failure.Reason + "\n" + strings.Join(failure.Stderr, "\n")
}

func names(listing *Listing) string { return gjson.Get(listing.JSON, "tools.#.name").Raw }

func TestToolsStayAsTheyWereSent(t *testing.T) {
	const want = `{
  "tools": [
    {
      "x-own": 18446744073709551615,
      "name": "\u00e9<",
      "annotations": {
        "readOnlyHint": "yes"
      }
    },
    null
  ]
}
`
	for _, behaviour := range []string{"sound", "current-only", "banner", "answers-without-id"} {
		listing := mustList(t, fake(behaviour, `{"x-own":18446744073709551615,"name":"\u00e9<","annotations":{"readOnlyHint":"yes"}}`, "null"))
		if listing.JSON != want || listing.Tools != 2 {
			t.Errorf("%s: %d tools in\n%s", behaviour, listing.Tools, listing.JSON)
		}
	}
}

func TestTheOfficialServerOverStdio(t *testing.T) {
	listing := mustList(t, Server{Command: []string{"sdkserver"}})
	if names(listing) != `["a","b","c"]` || listing.ServerName != "official" {
		t.Errorf("got %+v", listing)
	}
}

func TestAServerMayExitRightAfterItsAnswer(t *testing.T) {
	for range 20 {
		if listing := mustList(t, fake("hasty", "{}")); listing.Tools != 1 {
			t.Fatalf("got %+v", listing)
		}
	}
}

func TestAServerWithoutToolsHasAnEmptyList(t *testing.T) {
	if listing := mustList(t, fake("no-tools")); listing.JSON != "{\n  \"tools\": []\n}\n" {
		t.Errorf("got %s", listing.JSON)
	}
}

func TestFailures(t *testing.T) {
	for behaviour, reason := range map[string]string{
		"crash":               "it ended before it listed its tools (exit status 3)",
		"endless":             "its pages never end: it has more after 1000",
		"circular":            "its pages never end: it gave the same cursor twice",
		"no-list":             `no array under "tools"`,
		"refusing":            "tools/list failed: bad key",
		"flood":               "it floods its output",
		"flood-one-line":      "it floods its output",
		"flood-stderr":        "it floods its output",
		"flood-notifications": "it floods its output",
	} {
		t.Run(behaviour, func(t *testing.T) { mustFail(t, fake(behaviour), patience, reason) })
	}
	mustFail(t, fake("sound", `{"default": NaN}`), patience, "not valid JSON-RPC")
	mustFail(t, Server{Command: []string{fakeserver.Name}, Dir: "no-such-folder"}, patience, "no-such-folder")
	mustFail(t, fake("silent"), 50*time.Millisecond, "it gave no list within 50ms")
	mustFail(t, Server{Command: []string{"./no-such-server"}}, patience, "it cannot be started")
}

func TestSecretsAreNotRepeated(t *testing.T) {
	const key = "sk-0123456789-secret"
	withKey := func(server Server) Server {
		server.Env = map[string]string{"KEY": key, "MODE": "object"}
		return server
	}
	if said := mustFail(t, withKey(fake("crash")), patience, "exit"); !strings.HasSuffix(said, ")\nstarting\nbad key ***") {
		t.Errorf("got %q", said)
	}
	mustFail(t, withKey(fake("refusing")), patience, "bad key ***")
	listing := mustList(t, withKey(fake("sound", `{"type": "object", "default": "`+key+`"}`)))
	if got := gjson.Get(listing.JSON, "tools.0|@ugly").Raw; got != `{"type":"object","default":"xx-1111111111-xxxxxx"}` || !listing.IsMasked {
		t.Errorf("got %s", got)
	}
}

func TestSecretsAreFoundInOtherSpellings(t *testing.T) {
	secrets := secretsOf(Server{URL: "http://localhost/?key=hunter2", Env: map[string]string{
		"PASSWORD": `hunter"2&se/cr+et`,
		"HEADERS":  `{"Authorization": "Bearer hunter2_0123456789"}`,
	}})
	for _, log := range []string{`hunter\"2&se/cr+et`, "hunter%222%26se%2Fcr%2Bet", "hunter2_0123456789", "key=hunter2"} {
		if got := secrets.redact("Authorization " + log); got != "Authorization ***" {
			t.Errorf("got %s", got)
		}
	}
	const sent = `["hunter\"2\u0026se\/cr+et", "hunter2_0123456789", "\u00e9"]`
	if got := secrets.mask(sent); got != `["xxxxxx\"1&xx/xx+xx", "xxxxxx1_1111111111", "\u00e9"]` {
		t.Errorf("got %s", got)
	}
}
