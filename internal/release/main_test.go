package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"tooldef/internal/testing/must"
	"tooldef/internal/version"
)

const root = "../.."

func TestBadUsageIsExplained(t *testing.T) {
	for _, c := range []struct{ dir, version, args, want string }{
		{root, "1.2.3", "", "archive, npm, wheel or vsix"},
		{root, "1.2.3", "deb", "archive, npm, wheel or vsix"},
		{root, "1.2.3", "vsix linux/x64", `unknown platform "linux/x64": use all, or some of [linux/amd64 `},
		{root, "1.2.3", "npm alpine/amd64", `unknown platform "alpine/amd64"`},
		{root, "1.2 -X", "archive all", "not a version"},
		{root, "1.2.3-nightly", "wheel", "a wheel cannot have the version"},
		{".", "1.2.3", "archive all", "root of the repository"},
	} {
		t.Run(c.args, func(t *testing.T) {
			t.Chdir(c.dir)
			if err := run(c.version, t.TempDir(), strings.Fields(c.args)); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want an error with %q", err, c.want)
			}
		})
	}
}

func TestPythonVersion(t *testing.T) {
	for given, want := range map[string]string{"1.2.3": "1.2.3", "1.2.3-rc.1": "1.2.3rc1", "1.2.3-beta2": "1.2.3b2", "1.0.0-alpha.10": "1.0.0a10"} {
		if got, err := pythonVersion(given); got != want {
			t.Errorf("%s gives %q, %v; want %s", given, got, err, want)
		}
	}
}

func TestExtensionHasTheProgramsVersion(t *testing.T) {
	manifest, err := os.ReadFile(filepath.Join(root, extensionDir, "package.json"))
	must.Succeed(t, err)
	if got := gjson.GetBytes(manifest, "version").Str; got != version.Number {
		t.Errorf("the extension is %s, and the program %s", got, version.Number)
	}
}

func TestEveryLinkedModuleHasALicence(t *testing.T) {
	t.Chdir(root)
	thisMachine, err := parsePlatforms(nil, goPlatforms)
	if err != nil {
		t.Skip(err)
	}
	notices, err := goNotices(thisMachine[0])
	must.Succeed(t, err)
	for _, want := range []string{"The Go Authors", "github.com/tidwall/gjson v", "Josh Baker"} {
		if !strings.Contains(string(notices), want) {
			t.Errorf("the notices lack %q", want)
		}
	}
	if strings.Contains(string(notices), "pgregory.net/rapid") {
		t.Error("the notices name a module that only tests use")
	}
}

func TestMissingLicenceStopsTheRelease(t *testing.T) {
	if _, err := appendNotices(nil, []dependency{{"bare v1.0.0", t.TempDir()}}); err == nil {
		t.Error("got no error")
	}
}
