package engine_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tooldef/diagnostics"
	"tooldef/internal/config"
	"tooldef/internal/engine"
	"tooldef/internal/jsonschema/validate"
	"tooldef/internal/jsontree"
	"tooldef/internal/testing/must"
)

// suiteDrafts maps the folders of JSON-Schema-Test-Suite to the $schema that their schemas leave unsaid.
var suiteDrafts = map[string]string{
	"draft3":       "http://json-schema.org/draft-03/schema#",
	"draft4":       "http://json-schema.org/draft-04/schema#",
	"draft6":       "http://json-schema.org/draft-06/schema#",
	"draft7":       "http://json-schema.org/draft-07/schema#",
	"draft2019-09": "https://json-schema.org/draft/2019-09/schema",
	"draft2020-12": "https://json-schema.org/draft/2020-12/schema",
}

// forEachSuiteCase visits each schema of the suite, optional ones too, with its instances.
func forEachSuiteCase(t *testing.T, visit func(name string, schema, instances jsontree.Node)) {
	t.Helper()
	suite := os.Getenv("TOOLDEF_SCHEMA_SUITE")
	if suite == "" {
		t.Skip("set TOOLDEF_SCHEMA_SUITE to a checkout of JSON-Schema-Test-Suite to run this test")
	}
	for folder, dialect := range suiteDrafts {
		must.Succeed(t, filepath.WalkDir(filepath.Join(suite, "tests", folder), func(path string, _ os.DirEntry, err error) error {
			if filepath.Ext(path) != ".json" {
				return err
			}
			for group := range jsontree.Parse(read(t, path)).Root().Elements() {
				name := folder + "/" + filepath.Base(path) + ": " + group.Get("description").Str()
				visit(name, withDialect(group.Get("schema"), dialect), group.Get("tests"))
			}
			return nil
		}))
	}
}

func withDialect(schema jsontree.Node, dialect string) jsontree.Node {
	source := schema.Raw()
	if schema.First().Exists() && !schema.Has("$schema") {
		source = `{"$schema": "` + dialect + `",` + strings.TrimPrefix(source, "{")
	}
	return jsontree.Parse(source).Root()
}

func TestSuiteHasNoValidInstanceCalledInvalid(t *testing.T) {
	var valid, invalid, caught int
	forEachSuiteCase(t, func(name string, schema, instances jsontree.Node) {
		for instance := range instances.Elements() {
			violations := new(validate.Validator).Check(schema, schema, instance.Get("data"))
			if instance.Get("valid").IsFalse() {
				invalid++
				caught += min(len(violations), 1)
				continue
			}
			valid++
			if len(violations) > 0 {
				t.Errorf("%s: %s: %s", name, instance.Get("description").Str(), violations[0].Problem())
			}
		}
	})
	t.Logf("%d valid instances; %d of %d invalid ones caught", valid, caught, invalid)
	if caught < invalid/3 {
		t.Error("the validator is silent on too many invalid instances")
	}
}

func TestSuiteHasNoSchemaCalledInvalid(t *testing.T) {
	schemas := 0
	forEachSuiteCase(t, func(name string, schema, _ jsontree.Node) {
		if strings.HasPrefix(name, "draft3/") || !schema.Is(jsontree.Object) {
			return // no provider reads draft 3, or a boolean for a root
		}
		schemas++
		// MCP takes any dialect, so what it refuses below the root is invalid JSON Schema.
		a := engine.Analyze(`{"name": "a", "inputSchema": `+schema.Raw()+`}`, config.Settings{})
		for _, d := range a.Diagnostics {
			isAboutRoot := slices.Contains([]string{"root-type", "bare-properties"}, d.Rule.Name)
			callsInvalid := d.Severity == diagnostics.Error || strings.Contains(d.Message(), "not valid JSON Schema") ||
				strings.Contains(d.Message(), "points at nothing")
			if callsInvalid && !isAboutRoot {
				t.Errorf("%s: %s: %s", name, d.Rule.Name, d.Message())
			}
		}
	})
	t.Logf("%d schemas", schemas)
}
