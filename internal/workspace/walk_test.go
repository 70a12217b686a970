package workspace

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tooldef/internal/config"
	"tooldef/internal/testing/must"
)

func tree(t *testing.T, files map[string]string) string {
	t.Helper()
	root := t.TempDir()
	for name, content := range files {
		path := filepath.Join(root, name)
		must.Succeed(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must.Succeed(t, os.WriteFile(path, []byte(content), 0o644))
	}
	return root
}

func walked(t *testing.T, c *Configs, root string) (names []string) {
	t.Helper()
	for path, err := range c.Walk(t.Context(), root) {
		must.Succeed(t, err)
		names = append(names, filepath.ToSlash(path[len(root)+1:]))
	}
	return names
}

func TestWalk(t *testing.T) {
	root := tree(t, map[string]string{
		"tooldef.json": `{"include": ["tools.json"], "exclude": ["old"]}`, ".gitignore": "*.gen.tools.json",
		"a.tools.json": "", "a.json": "", "a.gen.tools.json": "", "é x/tools.json": "", ".hidden/a.tools.json": "",
		"old/a.tools.json": "", "node_modules/a.tools.json": "", "folder.tools.json/a.txt": "",
		"own/tooldef.json": "{}", "own/tools.json": "", "own/old/a.tools.json": "",
		"repo/.git/a.tools.json": "", "repo/a.gen.tools.json": "",
	})
	var c Configs
	want := []string{".hidden/a.tools.json", "a.tools.json", "own/old/a.tools.json", "own/tooldef.json", "repo/a.gen.tools.json",
		"tooldef.json", "é x/tools.json"}
	if got := walked(t, &c, root); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	must.Succeed(t, filepath.WalkDir(root, func(path string, entry os.DirEntry, _ error) error {
		isFound := c.RoleOf(root, path) == Claimed
		if !entry.IsDir() && isFound != slices.Contains(want, filepath.ToSlash(path[len(root)+1:])) {
			t.Errorf("RoleOf disagrees with the walk on %s", path)
		}
		return nil
	}))
}

func TestGitignoreAboveCountsOnlyInARepository(t *testing.T) {
	root := tree(t, map[string]string{".gitignore": "/x/y/a.tools.json", "x/y/a.tools.json": ""})
	outside := walked(t, &Configs{}, filepath.Join(root, "x", "y"))
	must.Succeed(t, os.Mkdir(filepath.Join(root, ".git"), 0o755))
	if inside := walked(t, &Configs{}, filepath.Join(root, "x", "y")); len(outside) != 1 || len(inside) != 0 {
		t.Errorf("outside %q, inside %q", outside, inside)
	}
}

func TestWalkGoesOnAfterAnErrorAndStopsWhenCancelled(t *testing.T) {
	root := tree(t, map[string]string{"a.tools.json": "", "b/a.tools.json": "", "c.tools.json": "", "d.tools.json": ""})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var got []string
	for path, err := range new(Configs).Walk(ctx, root) {
		got = append(got, filepath.Base(path))
		must.Succeed(t, os.RemoveAll(filepath.Join(root, "b")))
		if (err != nil) != (len(got) == 2) {
			t.Errorf("%s: %v", path, err)
		}
		if len(got) == 3 {
			cancel()
		}
	}
	if !slices.Equal(got, []string{"a.tools.json", "b", "c.tools.json"}) {
		t.Errorf("got %q", got)
	}
}

func TestConfigsAreReadOnce(t *testing.T) {
	root := tree(t, map[string]string{"tooldef.json": `{"shape": "mcp"}`, "x/y/a.tools.json": ""})
	c := Configs{Editor: config.Config{Shape: "gemini"}}
	shape := func() string { return c.Settings(filepath.Join(root, "x", "y", "a.tools.json")).Document.Shape.Name }
	first := shape()
	must.Succeed(t, os.WriteFile(filepath.Join(root, "x", config.FileName), []byte("{}"), 0o644))
	cached := shape()
	c = (Configs{Editor: c.Editor})
	if first != "mcp" || cached != "mcp" || shape() != "gemini" {
		t.Errorf("got %s, %s and %s", first, cached, shape())
	}
}

func TestUnreadableConfigIsAProblem(t *testing.T) {
	if file := new(Configs).Nearest(tree(t, map[string]string{"tooldef.json/a": ""})); file == nil || len(file.Problems) != 1 {
		t.Errorf("got %+v", file)
	}
}

func TestIgnoresAgreeWithGit(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	names := []string{"a", "b", "ab", "1", "#a", "!a", "{a,b}", "]", "[a]", "é x", " a", "d/a", "d/b", "d/e/a", "d/e/f/b", "e/a",
		"x/d/a", "x/d/e/b", "y/d"}
	files := map[string]string{}
	for _, name := range names {
		files[name] = ""
	}
	root := tree(t, files)
	git := func(args ...string) string {
		command := exec.Command("git", args...)
		command.Dir, command.Stdin = root, strings.NewReader(strings.Join(names, "\x00"))
		command.Env = []string{"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1"}
		out, _ := command.Output()
		return string(out)
	}
	git("init")
	everything, _ := config.Parse(`{"include": ["*"], "exclude": [".gitignore"]}`, root)
	for _, patterns := range []string{ // after | come the patterns of d/.gitignore
		"a", "/a", "d", "d/", "/d/", "d/a", "d/*", "d/**", "d/**/", "**/d", "**/d/a", "d/**/b", "*/a", "a*", "?", "*", "**", "/*", "/**", "a**", "d/**b",
		"*\n!*/\n!a", "d/\n!d/a", "d/*\n!d/a", "d/**\n!d/a", "a\n!a", "!a\na", "#a", `\#a`, `\!a`, "{a,b}", `\[a]`, "[a]", "[!a]", "[^a]", "[a-b]", "[]]", "[!]]",
		"[[:digit:]]", "[a", `a\`, "a  ", `a\ `, " a", "é*", "a\r\nb\r\n", "\ufeffa", "/", "!", "./a", "d//a",
		"a|!a", "|/a", "|e/", "|e/a", "!b|*", "d|!a",
	} {
		outer, inner, _ := strings.Cut(patterns, "|")
		must.Succeed(t, os.WriteFile(filepath.Join(root, ".gitignore"), []byte(outer), 0o644))
		must.Succeed(t, os.WriteFile(filepath.Join(root, "d", ".gitignore"), []byte(inner), 0o644))
		ignored, found := strings.Split(git("check-ignore", "--stdin", "-z"), "\x00"), walked(t, &Configs{Flags: everything}, root)
		for _, name := range names {
			if want := slices.Contains(ignored, name); slices.Contains(found, name) == want ||
				((&Configs{Flags: everything}).RoleOf(root, filepath.Join(root, name)) == Skipped) != want {
				t.Errorf("under %q, git ignores %q: %v", patterns, name, want)
			}
		}
	}
}
