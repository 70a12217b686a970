package config

import (
	"testing"

	"tooldef/internal/text"
)

func TestRenameCarriesListsOfNames(t *testing.T) {
	for _, c := range []struct {
		rename       Rename
		before, want string
	}{
		{Rename{Tool: "a", To: "z"}, `{"rule": "portable", "tool": ["a", "b"]}`, `{"rule": "portable", "tool": ["z", "b"]}`},
		{
			Rename{Tool: "a", Parameter: "p", To: "z"},
			`{"rule": "portable", "tool": "a", "parameter": ["p.x", "pq", "p[]"]}`,
			`{"rule": "portable", "tool": "a", "parameter": ["z.x", "pq", "z[]"]}`,
		},
		{
			Rename{Tool: "a", Parameter: "p", To: "z"},
			`{"rule": "portable", "tool": ["a", "b"], "parameter": ["p", "q"]}`,
			`{"rule": "portable", "tool": ["a", "b"], "parameter": ["p", "q"]}, {"rule": "portable", "tool": "a", "parameter": "z"}`,
		},
	} {
		source := `{"ignore": [` + c.before + `]}`
		if got := text.Apply(source, CarryIgnores(source, abs(""), c.rename)); got != `{"ignore": [`+c.want+`]}` {
			t.Errorf("%+v turns %s into %s", c.rename, source, got)
		}
	}
}
