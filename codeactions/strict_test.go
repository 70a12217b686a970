package codeactions_test

import (
	"math/rand/v2"
	"testing"

	"tooldef/internal/shape"
	"tooldef/internal/testing/promises"
)

func TestMakeStrictLosesNoParameterOrDescription(t *testing.T) {
	made := 0
	for seed := range uint64(600) {
		g := promises.Generator{Chooser: rand.New(rand.NewPCG(seed, 0)), Uncertain: true, Dialects: true}
		written := []*shape.Shape{shape.Anthropic, shape.OpenAI}[seed%2]
		a := analyze(g.File(written))
		tool := &a.Documents[0].Tools[0]
		after, offered, err := refactor(a, tool.NameNode.Span().Start, `Make "`+tool.Name+`" strict`)
		if !offered || err != nil {
			continue
		}
		made++
		if err := promises.NothingLost(a.Documents[0], analyze(after).Documents[0]); err != nil {
			t.Errorf("%v\nbefore: %s\nafter: %s", err, a.Source(), after)
		}
	}
	if made < 100 {
		t.Errorf("only %d tools were made strict", made)
	}
}
