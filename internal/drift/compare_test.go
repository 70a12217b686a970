package main

import (
	"slices"
	"testing"
)

// This document has drifted: it knows a size that tooldef refuses, and demands a key that tooldef takes as optional.
const document = `{"components": {"schemas": {"Tool": {
	"type": "object",
	"properties": {
		"type": {"const": "web_search"},
		"search_context_size": {"enum": ["low", "vast"]},
		"external_web_access": {"type": "boolean"}
	},
	"required": ["type", "external_web_access"]
}}}}`

func TestCompareFindsDriftBothWays(t *testing.T) {
	r, err := compare([]byte(document), []subject{{"Tool", responsesRequest}})
	if err != nil {
		t.Fatal(err)
	}
	if want := []string{"Tool(web_search) without external_web_access"}; !slices.Equal(r.missed, want) || r.caught() == 0 {
		t.Errorf("of %d breaking mutants it missed %q, want %q", r.breaking, r.missed, want)
	}
	if len(r.falseErrors) != 1 || r.passes() {
		t.Errorf("want a failure for the one false error, got %q", r.falseErrors)
	}
}
