package engine_test

import (
	"flag"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tooldef/diagnostics"
	"tooldef/internal/config"
	"tooldef/internal/engine"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/validate"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/shape"
	"tooldef/internal/testing/promises"
	"tooldef/internal/tooldoc"
)

// The defaults keep CI quick and repeatable. For a long run: -rapid.seed=0 -rapid.checks=20000.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "400", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// draws spreads rapid's numbers, which favour the small, evenly over the choices. Zero still shrinks to the first.
type draws struct{ *rapid.T }

func (d draws) IntN(n int) int {
	drawn := rapid.Uint32().Draw(d.T, "choice")
	if drawn == 0 {
		return 0
	}
	return rand.New(rand.NewPCG(uint64(drawn), 0)).IntN(n)
}

func drawAnalysis(t *rapid.T) *engine.Analysis {
	c := draws{t}
	g := promises.Generator{Chooser: c, Faulty: c.IntN(3) == 2, Uncertain: true, Dialects: true}
	source := g.File(shape.All[max(c.IntN(len(shape.All)+3)-3, 0)])
	layouts := promises.Layouts(source)
	layouts["as generated"] = source
	names := slices.Sorted(maps.Keys(layouts))
	source = layouts[names[c.IntN(len(names))]]

	var settings config.Settings
	if c.IntN(2) == 1 {
		settings.Rules.Groups = map[string]bool{diagnostics.Portable: true}
		for _, target := range provider.Targets() {
			if c.IntN(2) == 1 {
				settings.Document.Targets = append(settings.Document.Targets, target)
			}
		}
	}
	t.Logf("targets %v, portable %t\n%s", settings.Document.Targets, settings.Rules.Groups != nil, source)
	return engine.Analyze(source, settings)
}

func TestFixesKeepTheirPromises(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		if err := promises.All(drawAnalysis(t), 20); err != nil {
			t.Fatal(err)
		}
	})
}

func TestConversionKeepsItsPromises(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, to := drawAnalysis(t), rapid.SampledFrom(shape.All).Draw(t, "shape")
		if err := promises.Conversion(a.Source(), a.Settings.Document, to); err != nil {
			t.Fatal(err)
		}
	})
}

func TestLayoutChangesNoFinding(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		if err := promises.SameInEveryLayout(drawAnalysis(t)); err != nil {
			t.Fatal(err)
		}
	})
}

func TestSchemaValidityAgreesWithOracle(t *testing.T) {
	verdicts := map[bool]int{}
	rapid.Check(t, func(t *rapid.T) {
		g := promises.Generator{Chooser: draws{t}, Faulty: true, Uncertain: true}
		root := g.Root()
		// MCP refuses what the meta-schema refuses and, below the root, nothing else but a $ref to nowhere.
		a := engine.Analyze(`{"name": "a", "inputSchema": {"type": "object"}, "outputSchema": `+root+`}`, config.Settings{})
		_, err := promises.Compile(strings.ReplaceAll(root, `"$ref": "`, `"$comment": "`))
		hasError := slices.ContainsFunc(a.Diagnostics, func(d *diagnostics.Diagnostic) bool {
			return d.Severity == diagnostics.Error && d.Rule.Name != "dangling-ref"
		})
		verdicts[hasError]++
		if hasError != (err != nil) {
			t.Fatalf("we report an error: %t; the oracle: %v\n%s", hasError, err, root)
		}
	})
	if verdicts[true] < 20 || verdicts[false] < 20 {
		t.Errorf("the generator is lopsided: %v", verdicts)
	}
}

func TestValidatorAgreesWithOracle(t *testing.T) {
	verdicts := map[bool]int{}
	rapid.Check(t, func(t *rapid.T) {
		c := draws{t}
		g := promises.Generator{Chooser: c, Uncertain: c.IntN(4) == 3}
		source := g.Root()
		oracle, err := promises.Compile(source)
		tool := &engine.Analyze(`{"name": "a", "input_schema": `+source+`}`, config.Settings{}).Documents[0].Tools[0]
		if err != nil {
			return // a dangling reference
		}
		root := tool.SchemaNode()
		mayBeSilent := g.Uncertain || slices.ContainsFunc(tool.Refs, func(ref tooldoc.Ref) bool { return ref.Recursive })
		for range 20 {
			instance := promises.Instance(c, root)
			var validator validate.Validator
			silent := len(validator.Check(root, root, jsontree.Parse(instance).Root())) == 0
			valid := oracle.Accepts(instance)
			verdicts[valid]++
			if silent != valid && (valid || !mayBeSilent) {
				t.Fatalf("we are silent: %t; the oracle accepts: %t\nschema %s\ninstance %s", silent, valid, source, instance)
			}
		}
	})
	if verdicts[true] < 500 || verdicts[false] < 500 {
		t.Errorf("the generator is lopsided: %v", verdicts)
	}
}

// The checks above are only worth having if they can fail.
func TestPromisesCatchBrokenFixes(t *testing.T) {
	a := engine.Analyze(`{"name": "a", "description": "Finds a user by key.", "input_schema": {"type": "object", "required": [],
		"properties": {"id": {"type": "string", "description": "The key."}}, "additionalProperties": false}}`, config.Settings{})
	d := a.Diagnostics[0]
	honest := d.AllFixes()[0]
	if err := promises.Fix(a, d, honest); err != nil {
		t.Fatal(err)
	}
	also := func(more func(*jsonedit.Plan)) func(*jsonedit.Plan) {
		return func(plan *jsonedit.Plan) { honest.Change(plan); more(plan) }
	}
	for want, broken := range map[string]diagnostics.Fix{
		"is now valid":   {Title: "graded safe", Change: honest.Change},
		"changes a name": {Title: "renames", Change: also(func(plan *jsonedit.Plan) { plan.Replace(d.Tool.NameNode, jsonedit.String("b")) })},
		"breaks the JSON": {Title: "writes noise", Safety: diagnostics.Unsafe, Change: also(func(plan *jsonedit.Plan) {
			plan.Replace(d.Tool.Description, jsonedit.Raw("}"))
		})},
		"still there": {Title: "misses", Safety: diagnostics.Unsafe, Change: func(plan *jsonedit.Plan) {
			plan.Replace(d.At.Node, jsonedit.Raw("true"))
		}},
	} {
		if err := promises.Fix(a, d, broken); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("a fix that %s gives %v, want %q", broken.Title, err, want)
		}
	}
}
