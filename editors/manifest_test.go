// Package editors_test checks the editor integrations. The tests that drive real editors need the build tag e2e.
package editors_test

import (
	"os"
	"slices"
	"testing"

	"github.com/tidwall/gjson"

	"tooldef/internal/provider"
)

func TestExtensionOffersEveryTarget(t *testing.T) {
	manifest, err := os.ReadFile("vscode/package.json")
	if err != nil {
		t.Fatal(err)
	}
	offered := gjson.GetBytes(manifest, `contributes.configuration.properties.tooldef\.targets.items.enum`).Array()
	if !slices.EqualFunc(offered, provider.InOrder(provider.Targets()), func(name gjson.Result, target provider.Target) bool {
		return name.Str == string(target)
	}) {
		t.Errorf("tooldef.targets offers %v, want %v", offered, provider.InOrder(provider.Targets()))
	}
}
