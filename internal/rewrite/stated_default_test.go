package rewrite

import (
	"testing"

	"tooldef/internal/jsontree"
)

func TestStatesDefault(t *testing.T) {
	for _, c := range []struct {
		description, value string
		want               bool
	}{
		{"Page size (default: 10)", `10`, true},
		{"Defaults to 'asc'. Any order works", `"asc"`, true},
		{"The default is slow. DEFAULT = True", `true`, true},
		{"Page size (default: 100)", `10`, false},
		{"Defaults to 1.5", `1`, false},
		{"Defaults to ASC", `"asc"`, false},
		{"Defaults to 10 for members", `10`, false},
		{"Nondefault 10", `10`, false},
		{"Defaults to ''", `""`, false},
		{"Defaults to 1", `100`, false},
	} {
		if got := statesDefault(c.description, jsontree.Parse(c.value).Root()); got != c.want {
			t.Errorf("%q with %s: got %v", c.description, c.value, got)
		}
	}
}
