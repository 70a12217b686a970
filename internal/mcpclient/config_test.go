package mcpclient

import (
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"tooldef/internal/text"
)

func TestConfig(t *testing.T) {
	t.Setenv("TOKEN", "dummy")
	project := t.TempDir()
	servers, err := ParseConfig(text.BOM+`{
		// as VS Code writes it
		"servers": {
			"z.local": {"command": "node", "args": ["${workspaceFolder}", "${UNSET:-a}", "$TOKEN", "${/}${workspaceFolderBasename}"], "env": {"PORT": 80}, "cwd": "sub"},
			"off": {"command": "x", "disabled": true},
			"not-on": {"command": "x", "enabled": false},
			"remote": {"type": "sse", "url": "http://localhost/${env:TOKEN}", "headers": {"Authorization": "Bearer ${TOKEN}"}},
		},
	}`, filepath.Join(project, ".vscode", "mcp.json"))
	want := []Server{
		{
			Name: "z.local", Command: []string{"node", project, "a", "$TOKEN", string(filepath.Separator) + filepath.Base(project)},
			Env: map[string]string{"PORT": "80"}, Dir: filepath.Join(project, "sub"),
		},
		{
			Name: "remote", URL: "http://localhost/dummy", Headers: map[string]string{"Authorization": "Bearer dummy"},
			UsesSSE: true, variables: []string{"dummy", "dummy"},
		},
	}
	if err != nil || !reflect.DeepEqual(servers, want) {
		t.Errorf("got %+v, %v", servers, err)
	}
}

func TestFaultyEntries(t *testing.T) {
	for entry, reason := range map[string]string{
		`1`: `neither a "command" nor a "url"`,
		`{"command": "x", "env": {"A": "${TOOLDEF_UNSET}"}}`: "the variable TOOLDEF_UNSET, which is not set",
		`{"command": "x", "args": ["${input:key}"]}`:         "only the editor can ask",
	} {
		servers, err := ParseConfig(`{"mcpServers": {"a": `+entry+"}}", "mcp.json")
		if err != nil {
			t.Fatal(err)
		}
		mustFail(t, servers[0], patience, reason)
	}
}

func TestFaultyConfigs(t *testing.T) {
	for source, reason := range map[string]string{"{": "not JSON", "[]": "no enabled server", `{"mcpServers": {}}`: "no enabled server"} {
		if _, err := ParseConfig(source, "mcp.json"); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%s: got %v", source, err)
		}
	}
}
