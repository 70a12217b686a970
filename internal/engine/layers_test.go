package engine_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// layers is the diagram in docs/architecture.md, top first. A package imports only from the rows below its own.
func layers(t *testing.T) map[string]int {
	t.Helper()
	_, rest, _ := strings.Cut(read(t, "../../docs/architecture.md"), "```text\n")
	diagram, _, _ := strings.Cut(rest, "```")
	rows := map[string]int{}
	for row, line := range strings.Split(diagram, "\n") {
		names, _, _ := strings.Cut(line, "  ")
		for name := range strings.SplitSeq(names, ", ") {
			rows["tooldef/"+name] = row
		}
	}
	return rows
}

const mcpClient = "tooldef/internal/mcpclient"

func reachesNetwork(imported string) bool {
	return imported == "net" || imported == "crypto/tls" || strings.HasPrefix(imported, "github.com/modelcontextprotocol/") ||
		(strings.HasPrefix(imported, "net/") && imported != "net/url")
}

func TestTheEditorCannotReachAServer(t *testing.T) {
	listing, err := exec.Command("go", "list", "-deps", "tooldef/server").Output()
	if err != nil {
		t.Fatal(err)
	}
	for name := range strings.FieldsSeq(string(listing)) {
		if name == mcpClient || name == "net/http" {
			t.Errorf("the language server depends on %s", name)
		}
	}
}

func TestImportsGoDownward(t *testing.T) {
	listing, err := exec.Command("go", "list", "-deps", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "tooldef/cmd/tooldef").Output()
	if err != nil {
		t.Fatal(err)
	}
	rows := layers(t)
	mayDoIO := []string{mcpClient, "tooldef/cmd/tooldef", "tooldef/internal/cli", "tooldef/server", "tooldef/internal/workspace", "tooldef/internal/workspace/watch"}
	for line := range strings.Lines(string(listing)) {
		fields := strings.Fields(line)
		name := fields[0]
		if strings.Contains(name, "santhosh") {
			t.Errorf("the product links %s", name)
		}
		if !strings.HasPrefix(name, "tooldef/") {
			continue
		}
		row, isListed := rows[name]
		if !isListed {
			t.Errorf("docs/architecture.md lacks %s", name)
		}
		for _, imported := range fields[1:] {
			switch {
			case strings.HasPrefix(imported, "tooldef/") && rows[imported] <= row,
				strings.HasPrefix(imported, "go.lsp.dev/") && name != "tooldef/server",
				imported == "os" && !slices.Contains(mayDoIO, name),
				reachesNetwork(imported) && name != mcpClient,
				imported == mcpClient && name != "tooldef/internal/cli":
				t.Errorf("%s must not import %s", name, imported)
			}
		}
	}
}
