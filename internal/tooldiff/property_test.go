package tooldiff_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tooldef/internal/jsonschema/schemadiff"
	"tooldef/internal/jsontree"
	"tooldef/internal/testing/must"
	"tooldef/internal/testing/promises"
	"tooldef/internal/tooldiff"
)

var mutants = flag.Uint64("mutants", 600, "how many changed schemas the property test compares")

// TestVerdictsOnMutants has the independent validator check each verdict on a generated schema and a changed copy.
func TestVerdictsOnMutants(t *testing.T) {
	var tally verdictTally
	for seed := range *mutants {
		random := rand.New(rand.NewPCG(seed, 0))
		generator := promises.Generator{Chooser: random, Uncertain: seed%4 == 0, Dialects: seed%3 == 0}
		before := generator.Root()
		after := mutate(t, random, before, generator.Root())
		for _, pair := range [][2]string{{before, after}, {after, before}} {
			for _, part := range []tooldiff.Part{tooldiff.Input, tooldiff.Output} {
				if err := tally.check(random, part, pair[0], pair[1]); err != nil {
					t.Fatalf("seed %d, %s: %v\nbefore: %s\nafter:  %s", seed, part, err, pair[0], pair[1])
				}
			}
		}
	}
	t.Logf("%+v", tally)
	if enough := int(*mutants) / 4; tally.compatiblePairs < enough || tally.examples < enough || tally.validValues < 10*enough {
		t.Errorf("too little was checked: %+v", tally)
	}
}

type verdictTally struct{ pairs, compatiblePairs, unsurePairs, validValues, examples int }

func (tally *verdictTally) check(random *rand.Rand, part tooldiff.Part, before, after string) error {
	writerText, readerText := before, after
	if part == tooldiff.Output {
		writerText, readerText = after, before
	}
	writer, writerErr := promises.Compile(writerText)
	reader, readerErr := promises.Compile(readerText)
	changes := compareSchemas(part, before, after)
	if repeatsASentence(changes) {
		return fmt.Errorf("a sentence is repeated in\n%s", show(changes))
	}
	if isComparable := writerErr == nil && readerErr == nil; !isComparable {
		return nil
	}
	tally.pairs++
	kinds := map[schemadiff.Kind]bool{}
	for _, change := range changes {
		kinds[change.Kind] = true
		if change.Example == "" {
			continue
		}
		tally.examples++
		if !writer.Accepts(change.Example) || reader.Accepts(change.Example) {
			return fmt.Errorf("the example does not break: %+v", change.Change)
		}
	}
	switch {
	case kinds[schemadiff.Breaking]:
		return nil
	case kinds[schemadiff.Unsure]:
		tally.unsurePairs++
		return nil
	case kinds[schemadiff.Compatible]:
		tally.compatiblePairs++
	}
	model := jsontree.Parse(writerText).Root()
	for range 60 {
		value := promises.Instance(random, model)
		if value[0] != '{' || !writer.Accepts(value) || usesNewParameter(value, changes) {
			continue
		}
		tally.validValues++
		if !reader.Accepts(value) {
			return fmt.Errorf("%s is refused, but the changes are\n%s", value, show(changes))
		}
	}
	return nil
}

func repeatsASentence(changes []tooldiff.Change) bool {
	distinct := map[[2]string]bool{}
	for _, change := range changes {
		distinct[[2]string{change.Path, change.Message}] = true
	}
	return len(distinct) < len(changes)
}

// usesNewParameter reports whether a call has a key that the old version did not declare and the new one does.
func usesNewParameter(call string, changes []tooldiff.Change) bool {
	return slices.ContainsFunc(changes, func(change tooldiff.Change) bool {
		name := change.Path[strings.LastIndex(change.Path, ".")+1:]
		isNew := change.Part == tooldiff.Input && strings.HasSuffix(change.Message, "It is new and optional.")
		return isNew && strings.Contains(call, jsontree.Quote(name)+":")
	})
}

// mutate makes one or two edits to a schema, with material from another.
func mutate(t *testing.T, random *rand.Rand, schema, donor string) string {
	t.Helper()
	var root, material any
	must.Succeed(t, json.Unmarshal([]byte(schema), &root))
	must.Succeed(t, json.Unmarshal([]byte(donor), &material))
	for range 1 + random.IntN(2) {
		edit(random, pick(random, objectsIn(root)), pick(random, objectsIn(material)))
	}
	mutant, err := json.Marshal(root)
	must.Succeed(t, err)
	return string(mutant)
}

func edit(random *rand.Rand, object, donor map[string]any) {
	key, donated := pickKey(random, object), pickKey(random, donor)
	list, isList := object[key].([]any)
	number, isNumber := object[key].(float64)
	switch choice := random.IntN(4); {
	case isList && len(list) > 1 && choice < 2:
		at := random.IntN(len(list))
		object[key] = slices.Delete(list, at, at+1)
	case isList && choice == 2:
		slices.Reverse(list)
	case isNumber && choice < 3:
		object[key] = number + pick(random, []float64{-1, 0.5, 1})
	case key == "type" && choice < 2:
		object[key] = pick(random, []any{"string", "integer", "number", []any{"object", "null"}})
	case key == "anyOf" && choice == 3:
		object[pick(random, []string{"oneOf", "allOf"})] = object[key]
		delete(object, key)
	case choice%2 == 0 && donated != "":
		object[donated] = clone(donor[donated])
	default:
		delete(object, key)
	}
}

func clone(value any) (copied any) {
	text, _ := json.Marshal(value)
	_ = json.Unmarshal(text, &copied)
	return copied
}

func objectsIn(value any) (objects []map[string]any) {
	switch value := value.(type) {
	case map[string]any:
		objects = append(objects, value)
		for _, key := range slices.Sorted(maps.Keys(value)) {
			objects = append(objects, objectsIn(value[key])...)
		}
	case []any:
		for _, element := range value {
			objects = append(objects, objectsIn(element)...)
		}
	}
	return objects
}

func pick[T any](random *rand.Rand, options []T) T { return options[random.IntN(len(options))] }

func pickKey(random *rand.Rand, object map[string]any) string {
	if len(object) == 0 {
		return ""
	}
	return pick(random, slices.Sorted(maps.Keys(object)))
}
