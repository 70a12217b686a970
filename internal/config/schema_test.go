package config

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"tooldef/diagnostics"
	"tooldef/diagnostics/rules"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/shape"
	"tooldef/internal/text"
)

var update = flag.Bool("update", false, "rewrite the names of rules and targets in tooldef.schema.json")

func TestSchemaListsEveryRuleAndTarget(t *testing.T) {
	var targets []string
	for _, target := range provider.InOrder(provider.Targets()) {
		targets = append(targets, string(target))
	}
	root := jsontree.Parse(schemaSource).Root()
	updated := text.Apply(schemaSource, []text.Edit{
		{Span: root.Resolve("/properties/targets/items/enum").Span(), NewText: `["` + strings.Join(targets, `", "`) + `"]`},
		{Span: root.Resolve("/definitions/rule/enum").Span(), NewText: "[\n        \"" + strings.Join(rules.Names(), "\",\n        \"") + "\"\n      ]"},
	})
	switch {
	case *update:
		if err := os.WriteFile("tooldef.schema.json", []byte(updated), 0o644); err != nil {
			t.Fatal(err)
		}
	case !jsontree.Equal(root, jsontree.Parse(updated).Root()):
		t.Error("the names of rules or targets have drifted: run go test ./internal/config -run Schema -update")
	}
}

func TestSchemaListsEveryChoice(t *testing.T) {
	for pointer, want := range map[string]any{
		"/properties/shape/enum":                      shape.Names(),
		"/properties/rules/additionalProperties/enum": diagnostics.SeverityNames,
	} {
		var got []string
		for value := range jsontree.Parse(schemaSource).Root().Resolve(pointer).Elements() {
			got = append(got, value.Str())
		}
		if fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%s is %v, want %v", pointer, got, want)
		}
	}
}

func TestSchemaIsValid(t *testing.T) {
	if _, err := jsonschema.NewCompiler().Compile("tooldef.schema.json"); err != nil {
		t.Fatal(err)
	}
}
