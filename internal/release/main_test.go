package main

import (
	"strings"
	"testing"
)

func TestBadUsageIsExplained(t *testing.T) {
	for _, c := range []struct{ dir, version, args, want string }{
		{"../..", "", "", "archive or vsix"},
		{"../..", "", "deb", "archive or vsix"},
		{"../..", "", "vsix linux/x64", `unknown platform "linux/x64": use all, or some of [linux/amd64 `},
		{"../..", "1.2 -X", "archive all", "not a version"},
		{".", "", "archive all", "root of the repository"},
	} {
		t.Run(c.args, func(t *testing.T) {
			t.Chdir(c.dir)
			if err := run(c.version, t.TempDir(), strings.Fields(c.args)); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want an error with %q", err, c.want)
			}
		})
	}
}
