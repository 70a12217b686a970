package workspace

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"tooldef/internal/testing/must"
)

func runGit(t *testing.T, dir string, args ...string) {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	_, err := Git(t.Context(), dir, nil, append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
	must.Succeed(t, err)
}

// repositoryWithIgnoredFiles tracks two ignored files, and hides a third by info/exclude.
func repositoryWithIgnoredFiles(t *testing.T) string {
	t.Helper()
	root := tree(t, map[string]string{
		".gitignore": "*.gen.tools.json\nout/", "a.tools.json": "", "mine.tools.json": "",
		"kept.gen.tools.json": "", "other.gen.tools.json": "", "out/deep/kept.tools.json": "", "out/deep/other.tools.json": "",
	})
	runGit(t, root, "init")
	runGit(t, root, "add", "--force", "kept.gen.tools.json", "out/deep/kept.tools.json")
	must.Succeed(t, os.MkdirAll(filepath.Join(root, ".git", "info"), 0o755))
	must.Succeed(t, os.WriteFile(filepath.Join(root, ".git", "info", "exclude"), []byte("/mine.*"), 0o644))
	return root
}

func TestTrackedFilesAreNeverIgnored(t *testing.T) {
	root := repositoryWithIgnoredFiles(t)
	want := []string{"a.tools.json", "kept.gen.tools.json", "out/deep/kept.tools.json"}
	if got := walked(t, &Configs{}, root); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	for _, name := range append(want, "mine.tools.json", "other.gen.tools.json", "out/deep/other.tools.json") {
		if got := new(Configs).RoleOf(root, filepath.Join(root, name)) == Claimed; got != slices.Contains(want, name) {
			t.Errorf("%s is reached: %v", name, got)
		}
	}
}

func TestPatternsCountWithoutGit(t *testing.T) {
	root := repositoryWithIgnoredFiles(t)
	t.Setenv("PATH", "")
	if got := walked(t, &Configs{}, root); !slices.Equal(got, []string{"a.tools.json"}) {
		t.Errorf("got %q", got)
	}
}

func TestLinkedWorkTreeSharesTheExcludeFile(t *testing.T) {
	root, linked := repositoryWithIgnoredFiles(t), filepath.Join(t.TempDir(), "linked")
	runGit(t, root, "commit", "--no-gpg-sign", "--message", "first")
	runGit(t, root, "worktree", "add", linked)
	must.Succeed(t, os.WriteFile(filepath.Join(linked, "mine.tools.json"), nil, 0o644))
	if got := walked(t, &Configs{}, linked); !slices.Equal(got, []string{"kept.gen.tools.json", "out/deep/kept.tools.json"}) {
		t.Errorf("got %q", got)
	}
}

func TestRepositoryConfigStartsNoProgram(t *testing.T) {
	root := repositoryWithIgnoredFiles(t)
	runGit(t, root, "config", "core.fsmonitor", "echo > ran #")
	exists := existsIn(root)
	if got := walked(t, &Configs{}, root); len(got) != 3 || exists("ran") {
		t.Errorf("got %q, and the monitor ran: %v", got, exists("ran"))
	}
	must.Succeed(t, exec.Command("git", "-C", root, "ls-files").Run())
	if !exists("ran") {
		t.Error("plain git does not run the monitor either, so this test shows nothing")
	}
}
