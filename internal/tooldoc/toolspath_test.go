package tooldoc

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"tooldef/internal/jsontree"
)

func valuesAt(source, path string) string {
	var values []string
	for _, node := range nodesAtPath(jsontree.Parse(source).Root(), path) {
		values = append(values, node.Raw())
	}
	return strings.Join(values, ",")
}

func TestPathsAgreeWithGJSON(t *testing.T) {
	const source = `{"a.b": {"tools": 1}, "agent": {}, "agent2": {"tools": 2}, "0": {"tools": 3}, "agents": [
		{"kind": "claude", "size": 0, "tags": ["x"], "tools": 4},
		{"kind": "a.b)", "size": 12.5, "on": true, "tools": 5, "teams": [{"tools": 6}, {"tools": 7}]},
		{"kind": "claude", "size": 300, "tags": ["y"], "tools": 8, "teams": [{"tools": 9}]}]}`
	for _, path := range []string{
		`a\.b.tools`, "agent2.tools", "agent*.tools", "agent?.tools", "0.tools", "agents.1.tools", "agents.#.tools",
		"agents.#.teams.#.tools", `agents.#(kind=="claude").tools`, `agents.#(kind=="claude")#.tools`, `agents.#(kind=="a.b)").tools`,
		`agents.#(kind%"cl*")#.tools`, `agents.#(kind!="claude").tools`, "agents.#(size>12)#.tools", "agents.#(size==0).tools",
		"agents.#(size==300).tools", "agents.#(on==true).tools", `agents.#(tags.#(=="y")).tools`, "agents.#(teams)#.tools",
		"agents.7.tools", "agents.tools", "missing", "agent2.tools.more",
	} {
		want := strings.NewReplacer("[", "", "]", "").Replace(gjson.Get(source, path).Raw)
		if got := valuesAt(source, path); got != want {
			t.Errorf("%s leads to %q, want %q", path, got, want)
		}
	}
}

func TestPathsFollowTheTreesReading(t *testing.T) {
	for _, c := range []struct{ source, path, want string }{
		{`{"agents": [{"tools": 1,}, {"tools": 2}]}`, "agents.#.tools", "1,2"},
		{`{"agents": [{"kind": "a", "tools": 1}, {"kind": "b", "tools": 2},]}`, `agents.#(kind=="b").tools`, "2"},
		{`{"agent": {"tools": 1}, "agent": {"tools": 2}}`, "agent.tools", "2"},
		{`{"agents": [{"kind": "a", "kind": "b", "tools": 1}]}`, `agents.#(kind=="b").tools`, "1"},
	} {
		if got := valuesAt(c.source, c.path); got != c.want {
			t.Errorf("in %s, %s leads to %q, want %q", c.source, c.path, got, c.want)
		}
	}
}
