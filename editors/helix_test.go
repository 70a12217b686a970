//go:build e2e

package editors_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"tooldef/internal/testing/must"
)

func TestHelix(t *testing.T) {
	h := startHelix(t, "auto-format = false")
	faulty := h.read("plain.json")

	t.Log("the squiggle is exact after an emoji, and the file is highlighted")
	h.open("emoji.tools.json")
	h.selectFinding()
	h.command(`echo "selected <%{selection}>"`, `selected <"int">`)
	if !regexp.MustCompile(`\x1b\[38;[\d;]+m"get_forecast"`).MatchString(h.tmux("capture-pane", "-p", "-e")) {
		t.Errorf("a value has no colour of its own:\n%q", h.tmux("capture-pane", "-p", "-e"))
	}

	t.Log("saving changes nothing")
	h.save("emoji.tools.json", faulty)

	t.Log("a quick-fix applies")
	h.pickAction("Change the type to integer")
	h.waitFor(`"type": "integer"`)
	h.save("emoji.tools.json", strings.Replace(faulty, `"int"`, `"integer"`, 1))

	t.Log("an included file is served")
	h.open("claude-tools.json")
	h.selectFinding()
	h.pickAction("Change the type to integer")
	h.waitFor(`"type": "integer"`)

	t.Log("the JSON server still checks tool files")
	h.open("twice.tools.json")
	h.waitFor("Duplicate object key")

	t.Log("an unopened tool file has findings, and other unopened JSON has none")
	h.pickDiagnostics("unopened.tools.json")
	if strings.Contains(h.screen(), "plain.json") {
		t.Errorf("plain.json has a finding:\n%s", h.screen())
	}
	h.closePicker()

	t.Log("Turn off this rule takes effect at once")
	h.open("save.tools.json")
	h.selectFinding()
	h.pickAction("Turn off")
	h.wait("the finding to go", func() bool { return !strings.Contains(h.screen(), "not a JSON Schema type") })
	h.waitFor(`"type": "int"`)
	h.wait("the changed config", func() bool { return strings.Contains(h.read("tooldef.json"), `"unknown-type": "off"`) })
}

func TestHelixFixOnSave(t *testing.T) {
	h := startHelix(t, "auto-format = true")
	faulty := h.read("plain.json")
	h.open("save.tools.json")
	h.waitFor("not a JSON Schema type")
	h.save("save.tools.json", strings.Replace(faulty, `"int"`, `"integer"`, 1))

	t.Log("other JSON is formatted by the JSON server, and not fixed")
	h.open("twice.json")
	h.waitFor("Duplicate object key")
	h.open("plain.json")
	h.save("plain.json", strings.NewReplacer(`{ "description"`, "{\n        \"description\"",
		`, "type": "int" }`, ",\n        \"type\": \"int\"\n      }", `["days"]`, "[\n      \"days\"\n    ]").Replace(faulty))
}

func TestHelixInSourceFiles(t *testing.T) {
	h := startHelix(t, "auto-format = true")
	for name, faulty := range map[string]string{"agent.py": `'int'`, "server.ts": `"int"`} {
		before, fixed := h.read(name), strings.Replace(faulty, "int", "integer", 1)
		h.open(name)
		h.selectFinding()
		h.command(`echo "selected <%{selection}>"`, "selected <"+faulty+">")
		h.save(name, before)
		h.pickAction("Change the type to integer")
		h.waitFor(fixed)
		h.save(name, strings.Replace(before, faulty, fixed, 1))
	}
}

func TestHelixKeepsItsOwnServers(t *testing.T) {
	h, plain := startHelix(t, "auto-format = false"), newUser(t)
	servers := regexp.MustCompile(`(?m)^  \S+ ([\w-]+):`)
	for _, language := range []string{"python", "javascript", "jsx", "typescript", "tsx"} {
		own := servers.FindAllString(plain.run("hx", "--health", language), -1)
		ours := servers.FindAllString(h.run("hx", "--health", language), -1)
		if len(own) == 0 || len(ours) != len(own)+1 || !slices.Equal(ours[:len(own)], own) {
			t.Errorf("%s has the servers %q, where Helix has %q", language, ours, own)
		}
	}
}

// helix is the editor in a terminal of a private tmux server.
type helix struct{ *user }

// startHelix installs the shipped config with the given auto-format line, as the docs say.
func startHelix(t *testing.T, autoFormat string) helix {
	t.Helper()
	h := helix{newUser(t)}
	h.installServers()
	config := filepath.Join(h.home, ".config/helix")
	must.Succeed(t, os.CopyFS(filepath.Join(config, "runtime/queries"), os.DirFS("helix/queries")))
	languages, err := os.ReadFile("helix/languages.toml")
	must.Succeed(t, err)
	source, err := os.ReadFile("helix/source.toml")
	must.Succeed(t, err)
	h.write(filepath.Join(config, "languages.toml"), strings.Replace(string(languages), "auto-format = false", autoFormat, 1)+string(source))
	h.write(filepath.Join(config, "config.toml"), "[editor]\ntrue-color = true\nend-of-line-diagnostics = \"hint\"\n")

	h.tmux("new-session", "-d", "-x", "240", "-y", "50", "hx")
	t.Cleanup(func() {
		pane := strings.TrimSpace(h.tmux("display-message", "-p", "#{pane_pid}"))
		h.tmux("kill-server")
		h.wait("Helix and its servers to end", func() bool {
			return !regexp.MustCompile(`(?m)^ *` + pane + ` [^Z]`).MatchString(h.run("ps", "-e", "-o", "sid=,stat="))
		})
	})
	h.waitFor("[scratch]")
	return h
}

func (h helix) tmux(args ...string) string {
	h.t.Helper()
	return h.run("tmux", append([]string{"-S", filepath.Join(h.home, "tmux"), "-f", os.DevNull}, args...)...)
}

func (h helix) screen() string { return h.tmux("capture-pane", "-p") }

func (h helix) wait(what string, condition func() bool) {
	h.t.Helper()
	for deadline := time.Now().Add(90 * time.Second); !condition(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			h.t.Fatalf("timed out waiting for %s:\n%s", what, h.screen())
		}
	}
}

func (h helix) waitFor(text string) {
	h.t.Helper()
	h.wait(text, func() bool { return strings.Contains(h.screen(), text) })
}

// command types a command and waits for its outcome on the screen.
func (h helix) command(line, outcome string) {
	h.t.Helper()
	h.tmux("send-keys", "-l", ":"+line+"\r")
	h.waitFor(outcome)
}

func (h helix) open(name string) {
	h.t.Helper()
	h.command("open "+name, "NOR   "+name)
}

func (h helix) save(name, want string) {
	h.t.Helper()
	h.command("write", "'"+name+"' written")
	if got := h.read(name); strings.TrimSpace(got) != strings.TrimSpace(want) { // the JSON server drops the last line break
		h.t.Fatalf("%s is\n%s\nwant\n%s", name, got, want)
	}
}

// selectFinding waits for the message about a wrong type, then selects the range of the file's first finding.
func (h helix) selectFinding() {
	h.t.Helper()
	h.waitFor("not a JSON Schema type")
	h.tmux("send-keys", "[", "D")
}

// pickAction opens the code action menu and runs the entry that starts with a title.
func (h helix) pickAction(title string) {
	h.t.Helper()
	const firstEntry = "Change the type to integer"
	h.tmux("send-keys", "Space", "a")
	h.waitFor(title)
	menu := h.screen()
	for range strings.Count(menu[strings.Index(menu, firstEntry):strings.Index(menu, title)], "\n") {
		h.tmux("send-keys", "Down")
	}
	h.tmux("send-keys", "Enter")
}

// pickDiagnostics opens the workspace's list of findings once it names a file. An open list does not update.
func (h helix) pickDiagnostics(file string) {
	h.t.Helper()
	h.wait(file+" in the list", func() bool {
		h.tmux("send-keys", "Space", "D")
		h.waitFor("severity")
		h.waitFor("unknown-type")
		listed := strings.Contains(h.screen(), file)
		if !listed {
			h.closePicker()
		}
		return listed
	})
}

func (h helix) closePicker() {
	h.t.Helper()
	h.tmux("send-keys", "Escape")
	h.wait("the list to close", func() bool { return !strings.Contains(h.screen(), "severity") })
}
