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

var update = flag.Bool("update", false, "rewrite the rule names in tooldef.schema.json")

func TestSchemaListsEveryRule(t *testing.T) {
	list := jsontree.Parse(schemaSource).Root().Resolve("/definitions/rule/enum")
	names := "[\n        \"" + strings.Join(rules.Names(), "\",\n        \"") + "\"\n      ]"
	switch {
	case *update:
		updated := text.Apply(schemaSource, []text.Edit{{Span: list.Span(), NewText: names}})
		if err := os.WriteFile("tooldef.schema.json", []byte(updated), 0o644); err != nil {
			t.Fatal(err)
		}
	case !jsontree.Equal(list, jsontree.Parse(names).Root()):
		t.Error("the rule names have drifted: run go test ./internal/config -run Schema -update")
	}
}

func TestSchemaListsEveryChoice(t *testing.T) {
	for pointer, want := range map[string]any{
		"/properties/shape/enum":                      shape.Names(),
		"/properties/targets/items/enum":              provider.InOrder(provider.Targets()),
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
