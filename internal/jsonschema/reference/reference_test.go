package reference

import (
	"testing"

	"tooldef/internal/jsontree"
)

func TestResolve(t *testing.T) {
	root := jsontree.Parse(`{"$id": "urn:own", "$defs": {"a/b~": {"$anchor": "here"}, "é x": [0, {}]}}`).Root()
	resolver := Resolver{Root: root}
	for ref, want := range map[string]struct {
		pointer string
		status  Status
	}{
		"#":                    {"", Resolved},
		"#/$defs/a~1b~0":       {"/$defs/a~1b~0", Resolved},
		"#here":                {"/$defs/a~1b~0", Resolved},
		"urn:own#/$defs":       {"/$defs", Resolved},
		"#/$defs/%C3%A9%20x/1": {"/$defs/é x/1", Resolved},
		To("/$defs/é x"):       {"/$defs/é x", Resolved},
		"#/$defs/é x/01":       {"", Dangling},
		"#elsewhere":           {"", Dangling},
		"other.json#/$defs":    {"", External},
	} {
		if target, status := resolver.Resolve(ref); status != want.status || target.Pointer() != want.pointer {
			t.Errorf("%s gives %q with status %d", ref, target.Pointer(), status)
		}
	}
	nested := Resolver{Root: jsontree.Parse(`{"items": {"$id": "inner"}}`).Root()}
	if _, status := nested.Resolve("#/items"); status != Uncertain {
		t.Errorf("under a nested $id the status is %d", status)
	}
}
