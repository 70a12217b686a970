// Package editors_test checks the editor integrations. The tests that drive real editors need the build tag e2e.
package editors_test

import (
	"encoding/json"
	"flag"
	"os"
	"strings"
	"testing"

	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/text"
)

var update = flag.Bool("update", false, "rewrite the targets in vscode/package.json")

func TestExtensionOffersEveryTarget(t *testing.T) {
	const path = "vscode/package.json"
	manifest, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var names, summaries []string
	for _, target := range provider.InOrder(provider.Targets()) {
		names, summaries = append(names, string(target)), append(summaries, target.Summary())
	}
	items := jsontree.Parse(string(manifest)).Root().Resolve("/contributes/configuration/properties/tooldef.targets/items")
	list := func(words []string) string {
		spelling, _ := json.MarshalIndent(words, strings.Repeat(" ", 12), "  ")
		return string(spelling)
	}
	updated := text.Apply(string(manifest), []text.Edit{
		{Span: items.Get("enum").Span(), NewText: list(names)},
		{Span: items.Get("enumDescriptions").Span(), NewText: list(summaries)},
	})
	switch {
	case *update:
		if err := os.WriteFile(path, []byte(updated), 0o644); err != nil {
			t.Fatal(err)
		}
	case !jsontree.Equal(jsontree.Parse(updated).Root(), items.Tree().Root()):
		t.Error("tooldef.targets has drifted: run go test ./editors -update")
	}
}
