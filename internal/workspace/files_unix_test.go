//go:build unix

package workspace

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"testing/iotest"

	"tooldef/internal/jsontree"
	"tooldef/internal/testing/must"
)

func TestWalkPassesOverLoopsAndPipes(t *testing.T) {
	root := tree(t, map[string]string{"d/a.tools.json": ""})
	for link, target := range map[string]string{"d/up": "..", "self.tools.json": "self.tools.json", "gone.tools.json": "gone", "link.tools.json": "d/a.tools.json", "piped.tools.json": "pipe.tools.json"} {
		must.Succeed(t, os.Symlink(target, filepath.Join(root, link)))
	}
	for _, name := range []string{"pipe.tools.json", ".gitignore", "tooldef.json"} {
		must.Succeed(t, syscall.Mkfifo(filepath.Join(root, name), 0o644))
	}
	if got := walked(t, &Configs{}, root); !slices.Equal(got, []string{"d/a.tools.json", "link.tools.json"}) {
		t.Errorf("got %q", got)
	}
	if _, err := Read(filepath.Join(root, "pipe.tools.json")); !errors.Is(err, ErrNotRegular) {
		t.Errorf("reading a pipe: %v", err)
	}
}

func TestReadStreamStopsAtTheLimit(t *testing.T) {
	source := strings.Repeat("abcd", jsontree.MaxSize/4)
	if got, err := ReadStream(iotest.HalfReader(strings.NewReader(source))); err != nil || got != source {
		t.Errorf("%d bytes, %v", len(got), err)
	}
	longer := strings.NewReader(source + "12345")
	if _, err := ReadStream(longer); !errors.Is(err, ErrTooLarge) || longer.Len() != 4 {
		t.Errorf("%d bytes are unread, %v", longer.Len(), err)
	}
}

func TestReplaceKeepsModeOwnerAndLink(t *testing.T) {
	root := tree(t, map[string]string{"d/real": "old"})
	target, link := filepath.Join(root, "d", "real"), filepath.Join(root, "link")
	must.Succeed(t, os.Symlink("d/real", link))
	must.Succeed(t, os.Chmod(target, 0o760))
	owner := os.Geteuid()
	if owner == 0 {
		owner = 1234
		must.Succeed(t, os.Chown(target, owner, owner))
	}
	must.Succeed(t, Replace(link, "old", "new"))
	must.Succeed(t, Replace(target, "old", "new")) // the same fix, through the other name
	_, err := os.Readlink(link)
	must.Succeed(t, err)
	info, err := os.Stat(target)
	must.Succeed(t, err)
	if got, _ := Read(target); got != "new" || info.Mode() != 0o760 || int(info.Sys().(*syscall.Stat_t).Uid) != owner {
		t.Errorf("got %q with mode %v", got, info.Mode())
	}
}

func TestReplaceRefuses(t *testing.T) {
	root := tree(t, map[string]string{"changed": "odd", "read-only": "old"})
	must.Succeed(t, os.Chmod(filepath.Join(root, "read-only"), 0o444))
	for name, want := range map[string]error{"changed": ErrChanged, "read-only": ErrReadOnly, "deleted": os.ErrNotExist} {
		path := filepath.Join(root, name)
		before, _ := Read(path)
		err := Replace(path, "old", "new")
		if after, _ := Read(path); !errors.Is(err, want) || after != before {
			t.Errorf("%s: %v, and it holds %q", name, err, after)
		}
	}
	if entries, _ := os.ReadDir(root); len(entries) != 2 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestRealPath(t *testing.T) {
	root := RealPath(tree(t, map[string]string{"real/a.json": ""}))
	must.Succeed(t, os.Symlink("real", filepath.Join(root, "link")))
	must.Succeed(t, os.Symlink("a.json", filepath.Join(root, "real", "a.tools.json")))
	for spelling, want := range map[string]string{
		"link": "real", "link/a.json": "real/a.json", "link/new/b.json": "real/new/b.json", "link/a.tools.json": "real/a.tools.json",
	} {
		if got := RealPath(filepath.Join(root, spelling)); got != filepath.Join(root, want) {
			t.Errorf("%s is %s, want %s", spelling, got, want)
		}
	}
}
