package convert_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"tooldef/diagnostics"
	"tooldef/internal/config"
	"tooldef/internal/convert"
	"tooldef/internal/engine"
	"tooldef/internal/jsontree"
	"tooldef/internal/shape"
	"tooldef/internal/testing/promises"
	"tooldef/internal/tooldoc"
)

func analyze(source string) *engine.Analysis { return engine.Analyze(source, config.Settings{}) }

func firstError(a *engine.Analysis) *diagnostics.Diagnostic {
	for _, d := range a.Diagnostics {
		if d.Severity == diagnostics.Error {
			return d
		}
	}
	return nil
}

func functions(doc *tooldoc.Document) (tools []*tooldoc.Tool) {
	for i := range doc.Tools {
		if doc.Tools[i].Kind == tooldoc.Function {
			tools = append(tools, &doc.Tools[i])
		}
	}
	return tools
}

func isChanged(t *tooldoc.Tool, losses []convert.Loss) bool {
	return slices.ContainsFunc(losses, func(loss convert.Loss) bool {
		return loss.Outcome == convert.Changed && t.Entry.Contains(t.Entry.Tree().Node(loss.Node.ID()))
	})
}

func listsRefusal(result convert.Result) bool {
	return slices.ContainsFunc(result.Losses, func(loss convert.Loss) bool { return loss.Outcome == convert.Refused })
}

// tally counts what the round trips met.
type tally struct{ trips, tools, changed, refused int }

// roundTrips converts a valid file to each other shape and back.
func roundTrips(t *testing.T, name, source string, counts *tally) {
	t.Helper()
	first := analyze(source)
	if firstError(first) != nil || len(functions(first.Documents[0])) == 0 {
		return
	}
	for _, to := range shape.All {
		if to == first.Documents[0].Shape {
			continue
		}
		there, err := engine.Convert(first.Source(), first.Settings.Document, to)
		if err != nil {
			t.Fatalf("%s to %s: %v", name, to, err)
		}
		counts.trips++
		middle := analyze(there.Text)
		if middle.Documents[0].Shape != to || middle.Documents[0].IsAmbiguous() {
			t.Errorf("%s to %s is read as %s", name, to, middle.Documents[0].Shape)
		}
		if listsRefusal(there) {
			counts.refused++
		} else if d := firstError(middle); d != nil {
			t.Errorf("%s to %s has an error that was not listed: %s", name, to, d.Message())
		}
		back, err := engine.Convert(middle.Source(), middle.Settings.Document, first.Documents[0].Shape)
		if err != nil {
			t.Fatalf("%s back from %s: %v", name, to, err)
		}
		before, between, after := functions(first.Documents[0]), functions(middle.Documents[0]), functions(analyze(back.Text).Documents[0])
		if len(after) != len(before) {
			t.Fatalf("%s through %s: %d tools became %d", name, to, len(before), len(after))
		}
		for i, tool := range before {
			counts.tools++
			if isChanged(tool, there.Losses) || isChanged(between[i], back.Losses) {
				counts.changed++
			} else if tool.Name != after[i].Name || tool.Description.Str() != after[i].Description.Str() || !jsontree.Equal(tool.SchemaNode(), after[i].SchemaNode()) {
				t.Errorf("%s through %s changed in silence:\n%s\n%s", name, to, tool.Entry.Raw(), after[i].Entry.Raw())
			}
		}
	}
}

func TestCorpusRoundTrips(t *testing.T) {
	var counts tally
	for name, source := range promises.Corpus(t, "files/anthropic/*", "files/mcp/*", "recorded/anthropic/accepted/*") {
		roundTrips(t, name, source, &counts)
	}
	t.Logf("%+v", counts)
	if counts.trips == 0 || counts.refused > 0 {
		t.Fatal("no file was converted, or a conversion left an error")
	}
}

func TestCorpusOfOtherShapesConvertsWithoutNewErrors(t *testing.T) {
	for name, source := range promises.Corpus(t, "files/openai/*", "files/gemini/*", "files/bedrock/*", "files/other/*", "recorded/openai/accepted/*", "recorded/gemini/accepted/*") {
		a := analyze(source)
		if firstError(a) != nil || len(functions(a.Documents[0])) == 0 {
			continue
		}
		for _, to := range shape.All {
			result, err := engine.Convert(a.Source(), a.Settings.Document, to)
			if err != nil {
				t.Fatalf("%s to %s: %v", name, to, err)
			}
			if d := firstError(analyze(result.Text)); d != nil && !listsRefusal(result) {
				t.Errorf("%s to %s: %s", name, to, d.Message())
			}
		}
	}
}

func TestGeneratedRoundTrips(t *testing.T) {
	var counts tally
	for seed := range uint64(300) {
		g := promises.Generator{Chooser: rand.New(rand.NewPCG(seed, 0))}
		source := g.File([]*shape.Shape{shape.Anthropic, shape.MCP, shape.OpenAI, shape.Bedrock}[seed%4])
		roundTrips(t, source, source, &counts)
	}
	t.Logf("%+v", counts)
	if counts.trips < 300 {
		t.Fatal("too few of the generated files are valid")
	}
}
