package assist_test

import (
	"encoding/json"
	"slices"
	"testing"

	"tooldef/internal/assist"
	"tooldef/internal/testing/promises"
)

// TestRetypingRealFiles cuts each everyday member down to its first letters, and completes it again.
func TestRetypingRealFiles(t *testing.T) {
	everyday := []string{"description", "properties", "required", "items", "input_schema", "inputSchema", "parameters"}
	tried := 0
	for name, source := range promises.Corpus(t, "files/*/*", "recorded/*/accepted/*") {
		if len(source) > 4000 || hasError(source) != nil {
			continue
		}
		doc := read(source)
		for node := range doc.Tree.Root().Subtree() {
			key, tool := node.Key(), doc.ToolAt(node)
			if !slices.Contains(everyday, key) || tool == nil || node != tool.SchemaMember && tool.SchemaOf(node.Parent()) == nil ||
				doc.IsAmbiguous() {
				continue
			}
			for _, closing := range []string{`"`, ""} {
				before := source[:node.FullSpan().Start] + `"` + key[:3]
				typed := before + closing + source[node.Span().End:]
				found := assist.Complete(read(typed), len(before), assist.CompletionOptions{Snippets: true})
				i := slices.Index(labels(found), key)
				tried++
				if i < 0 || !json.Valid([]byte(accept(typed, found, found.Items[i]))) {
					t.Errorf("%s, %s, closed by %q: %q", name, node.Pointer(), closing, labels(found))
				}
			}
		}
	}
	t.Log(tried)
	if tried == 0 {
		t.Error("nothing was retyped")
	}
}
